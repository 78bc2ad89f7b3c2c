// The Library's stores and archives, on an IndexedDB in memory. test/browser has the real one.

import 'fake-indexeddb/auto';
import fc from 'fast-check';
import { deflateSync } from 'node:zlib';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { Problem } from '../../src/core/errors.ts';
import { readArchive, writeArchive } from '../../src/library/archive.ts';
import { summarise } from '../../src/library/collection.ts';
import { fromLink, toLink } from '../../src/library/link.ts';
import { adopted, parsePreferences } from '../../src/library/preferences.ts';
import { embedderOf, MULTILINGUAL_EMBEDDER } from '../../src/models/catalogue.ts';
import { answerStore } from '../../src/platform/browser/answer-store.ts';
import { everything, restore } from '../../src/platform/browser/backup.ts';
import { checkStore } from '../../src/platform/browser/check-store.ts';
import { collectionStore } from '../../src/platform/browser/collection-store.ts';
import { experimentDb } from '../../src/platform/browser/experiment-db.ts';
import { tableStore } from '../../src/platform/browser/table-store.ts';
import { vectorStore } from '../../src/platform/browser/vector-store.ts';
import { column, MANUAL, pdf } from '../support/documents.ts';
import { fixture, jsonLines } from '../support/files.ts';
import { dataFile, experiment, towns } from '../support/lab.ts';
import { add, someRun, vectorsFor } from '../support/library.ts';

async function wipe() {
  await tableStore.remove((await tableStore.all()).map((table) => table.id));
  await checkStore.remove(
    (await checkStore.all()).map((check) => check.id),
    [],
  );
  for (const { id } of await collectionStore.list()) await collectionStore.remove(id);
  for (const { id } of await experimentDb.list()) await experimentDb.remove(id);
  await answerStore.remove((await answerStore.list()).map((answer) => answer.id));
}
let id: string;
beforeEach(async () => {
  await wipe();
  ({ id } = await collectionStore.create('Mine'));
});

const held = async () => (await collectionStore.passages(id)).passages.map(({ text }) => text);
const rows = (count: number, word = 'row') =>
  `Number,Word\n${Array.from({ length: count }, (_, i) => `${i},${word}`).join('\n')}`;
const REPLACE = { replace: true };
const reread = (text: string | Uint8Array) => readArchive(dataFile('mine.citeloop', text));

function failing(store: string, after = 0) {
  const { put } = IDBObjectStore.prototype;
  const spy = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (...args) {
    if (this.name === store && after-- <= 0) throw new DOMException('', 'QuotaExceededError');
    return put.apply(this, args);
  });
  onTestFinished(() => spy.mockRestore());
}

describe('a collection', () => {
  test('notices the same file under any name, and replaces a changed one only when told to', async () => {
    await add(id, 'a.txt', 'Tea is 3.');
    expect([
      await add(id, 'a.txt', 'Tea is 3.'),
      await add(id, 'copy.txt', 'Tea is 3.'),
    ]).toMatchObject([{ twin: 'a.txt' }, { twin: 'a.txt' }]);
    await add(id, 'b.csv', rows(300));
    expect(await add(id, 'b.csv', rows(1, 'new'))).toEqual({ outcome: 'name-taken' });
    expect(await held()).toHaveLength(301);
    expect(await add(id, 'b.csv', rows(1, 'new'), REPLACE)).toMatchObject({
      replaced: { name: 'b.csv' },
      passages: 1,
    });
    expect(await held()).toEqual(['Tea is 3.', 'Number: 0; Word: new.']);
    expect(await collectionStore.head(id)).toEqual(summarise(await collectionStore.whole(id)));
  });

  test('keeps the old file if the new one cannot be read, or the disk fills half-way', async () => {
    await add(id, 'a.csv', rows(2));
    const before = await collectionStore.whole(id);
    await expect(add(id, 'a.csv', '', REPLACE)).rejects.toThrow(/empty/);
    failing('passages', 1);
    await expect(add(id, 'a.csv', rows(300), REPLACE)).rejects.toThrow(/no room/);
    expect(await collectionStore.whole(id)).toEqual(before);
    expect((await collectionStore.head(id)).passages).toBe(2);
  });

  test('gets back whatever was removed or replaced, with its blocks and vectors', async () => {
    await add(id, 'manual.pdf', MANUAL);
    await vectorStore.embed((await vectorStore.unembedded(id))[0], vectorsFor);
    await answerStore.save(someRun());
    const [before, head] = [await everything(), await collectionStore.head(id)];
    expect(before.collections[0].documents[0].blocks[0]).toMatchObject({
      kind: 'heading',
      page: 1,
    });

    await collectionStore.putDocumentBack(
      id,
      await collectionStore.removeDocument(id, 'manual.pdf'),
    );
    const { replaced } = await add(id, 'manual.pdf', pdf([column(['Another.'])]), REPLACE);
    await expect(collectionStore.putDocumentBack(id, replaced)).rejects.toThrow(
      /has been added since/,
    );
    await collectionStore.putDocumentBack(
      id,
      replaced,
      (await collectionStore.documents(id))[0].digest,
    );
    await collectionStore.putBack(await collectionStore.remove(id));
    await answerStore.putBack(await answerStore.remove([(await answerStore.list())[0].id]));
    expect([await everything(), await collectionStore.head(id)]).toEqual([before, head]);
  });

  test('lets a file be removed when nothing at all can be written', async () => {
    await add(id, 'a.txt', 'Stays.');
    const before = await collectionStore.head(id);
    await add(id, 'b.txt', 'Goes.');
    failing('collections');
    await collectionStore.removeDocument(id, 'b.txt');
    expect([await held(), await collectionStore.list()]).toEqual([['Stays.'], [before]]);
  });

  test('reads a file again in another encoding, or if an earlier reader read it', async () => {
    const file = Buffer.from('Cena: 5 z\xb3', 'latin1');
    await add(id, 'a.txt', file, { encoding: 'windows-1252' });
    const { revision } = await collectionStore.head(id);
    const kept = await collectionStore.original(id, 'a.txt');
    expect(await add(id, 'a.txt', kept, { encoding: 'windows-1250' })).toMatchObject({
      outcome: 'read-again',
    });
    expect(await held()).toEqual(['Cena: 5 zł']);
    expect((await collectionStore.head(id)).revision).not.toBe(revision);

    const [old] = (await restore(await reread(fixture('archive-v1.citeloop')), embedderOf))
      .collections;
    const again = async () =>
      (await add(old, 'manual.pdf', await collectionStore.original(old, 'manual.pdf'))).outcome;
    expect((await collectionStore.asRead(old, 'manual.pdf')).blocks).toBeUndefined();
    expect([await again(), await again()]).toEqual(['read-again', 'known']);
    expect((await collectionStore.asRead(old, 'manual.pdf')).blocks).not.toHaveLength(0);
  });

  test('stays whole when two tabs add at once, or one deletes it', async () => {
    await Promise.all([
      add(id, 'a.txt', 'Same.'),
      add(id, 'b.txt', 'Same.'),
      add(id, 'c.txt', 'One.'),
      add(id, 'c.txt', 'Two.'),
    ]);
    expect(await collectionStore.head(id)).toMatchObject({ documents: 2, passages: 2 });
    await collectionStore.remove(id);
    await expect(add(id, 'd.txt', 'Late.')).rejects.toThrow(/deleted/);
    expect(await collectionStore.documents(id)).toEqual([]);
  });

  test('keeps no vector of one embedder once another is chosen', async () => {
    await add(id, 'a.csv', rows(2));
    await add(id, 'b.csv', rows(3));
    const [a, b] = await vectorStore.unembedded(id);
    await vectorStore.embed(a, vectorsFor);
    const removed = await collectionStore.removeDocument(id, 'a.csv');
    await vectorStore.embed(b, async (passages) => {
      await vectorStore.chooseEmbedder(id, MULTILINGUAL_EMBEDDER.id);
      return vectorsFor(passages);
    });
    await collectionStore.putDocumentBack(id, removed);
    const head = { embedded: 0, passages: 5, embedder: MULTILINGUAL_EMBEDDER.id };
    expect(await collectionStore.head(id)).toMatchObject(head);
    const text = [...writeArchive(await everything())].join('');
    await wipe();
    await restore(await reread(text), embedderOf);
    expect(await collectionStore.head(id)).toMatchObject(head);
  });

  test('gets its vectors a part at a time, and none from a file that has changed since', async () => {
    await add(id, 'a.csv', rows(200));
    const [first, second] = await vectorStore.unembedded(id);
    await vectorStore.embed(first, vectorsFor);
    const { revision, embedded } = await collectionStore.head(id);
    expect([embedded, await vectorStore.unembedded(id)]).toEqual([128, [second]]);
    const { data } = await vectorStore.soFar(id, revision);
    const hasVector = (row) => data.subarray(row * 384, (row + 1) * 384).some(Boolean);
    expect([data.length / 384, hasVector(127), hasVector(128)]).toEqual([200, true, false]);
    await vectorStore.embed(second, vectorsFor);
    expect((await vectorStore.soFar(id, revision)).data).toHaveLength(200 * 384);

    await add(id, 'a.csv', rows(1), REPLACE);
    await vectorStore.embed(
      first,
      async (passages) => (await add(id, 'a.csv', rows(2), REPLACE), vectorsFor(passages)),
    );
    expect((await collectionStore.head(id)).embedded).toBe(0);
  });

  test('tells apart records of two files that have one id, and finds each in its own file', async () => {
    await add(id, 'a.csv', 'id,text\n1,Tea\n2,Cake');
    await add(id, 'b.csv', 'id,text\n1,Soup\n9,Bread');
    const { passages } = await collectionStore.passages(id);
    expect(passages.map((passage) => passage.id)).toEqual(['1', '2', 'b.csv#1', '9']);
    expect(await collectionStore.around(id, passages[2], 1)).toMatchObject({
      at: 0,
      passages: [{ text: 'Soup' }, { text: 'Bread' }],
    });
    await add(id, 'b.csv', 'id,text\n1,Stew', REPLACE);
    expect(await collectionStore.around(id, passages[2], 1)).toBeNull();
  });
});

describe('an archive', () => {
  async function fill() {
    await add(id, 'manual.pdf', MANUAL);
    await add(id, 'a.csv', rows(130));
    await vectorStore.embed((await vectorStore.unembedded(id))[0], vectorsFor);
    await answerStore.save(someRun({ question: 'Is \ufeff kept?' }));
    const entries = [];
    const done = await experiment(['baseline'], { rows: towns(2), entries });
    const items = [{ id: 't0', question: 'When?', gold: {} }];
    await experimentDb.save(
      { id: 'e', experiment: done.experiment, writer: 'endpoint', concurrency: 1 },
      items,
      entries,
    );
    const all = await everything();
    return { all, text: [...writeArchive(all)].join('') };
  }

  test('brings everything back, once, even after an editor has saved it', async () => {
    const { all, text } = await fill();
    await wipe();
    const resaved = Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
    expect(await restore(await reread(resaved), embedderOf)).toMatchObject({
      collections: [id],
      answers: 1,
      experiments: 1,
      known: 0,
    });
    expect(await everything()).toEqual(all);
    expect(await restore(await reread(text), embedderOf)).toMatchObject({
      collections: [],
      answers: 0,
      experiments: 0,
      known: 3,
    });
  });

  test('comes in beside a collection that has changed, and not at all if the disk fills', async () => {
    const { text } = await fill();
    await add(id, 'new.txt', 'Newer work.');
    await restore(await reread(text), embedderOf);
    expect(
      (await collectionStore.list()).map(({ name, documents }) => `${name} ${documents}`).sort(),
    ).toEqual(['Mine (imported) 2', 'Mine 3']);
    await wipe();
    failing('runs');
    await expect(restore(await reread(text), embedderOf)).rejects.toThrow(/no room/);
    expect(await everything()).toEqual({
      collections: [],
      runs: [],
      tables: [],
      checks: [],
      experiments: [],
    });
  });

  test('is refused if it is cut anywhere, or has lost any line', async () => {
    const { text } = await fill();
    const lines = text.trim().split('\n');
    for (const lost of lines.keys())
      await expect(reread(lines.toSpliced(lost, 1).join('\n'))).rejects.toThrow(/mine\.citeloop/);
    await fc.assert(
      fc.asyncProperty(fc.nat(text.length - 2), async (length) => {
        await expect(reread(text.slice(0, length))).rejects.toThrow(
          length > 1 ? /is cut short/ : Problem,
        );
      }),
      { numRuns: 40 },
    );
    await expect(reread(text.replace('"version":1', '"version":2'))).rejects.toThrow(
      /newer Citeloop/,
    );
  });

  test('of version 1 opens whole', async () => {
    const text = fixture('archive-v1.citeloop');
    const archive = await reread(text);
    await wipe();
    await restore(archive, embedderOf);
    const again = [...writeArchive({ ...(await everything()), settings: archive.settings })].join(
      '',
    );
    expect(jsonLines(again).slice(1)).toEqual(jsonLines(text).slice(1));
  });

  test('of version 2 opens whole', async () => {
    const text = fixture('archive-v2.citeloop');
    await wipe();
    await restore(await reread(text), embedderOf);
    const sorted = (archive: string) =>
      jsonLines(archive)
        .slice(1)
        .sort((a, b) => a.kind.localeCompare(b.kind));
    expect(sorted([...writeArchive(await everything())].join(''))).toEqual(sorted(text));
    expect(text).toMatch(/"encoding".*"blocks".*"recognised"/s);
  });

  test('of version 3 opens whole and once, and a check’s files go when nothing else uses them', async () => {
    const text = fixture('archive-v3.citeloop');
    await wipe();
    const archive = await reread(text);
    expect(await restore(archive, embedderOf)).toMatchObject({ checks: 1 });
    expect(await restore(archive, embedderOf)).toMatchObject({ checks: 0, known: 1 });
    const again = [...writeArchive({ ...(await everything()), settings: archive.settings })].join(
      '',
    );
    expect(jsonLines(again).slice(1)).toEqual(jsonLines(text).slice(1));

    const [check] = archive.checks;
    const [first, second] = check.inputs.files;
    const removed = await checkStore.remove([check.id], [first]);
    expect([await checkStore.file(first), await checkStore.file(second)]).toEqual([
      check.documents[0],
      undefined,
    ]);
    await checkStore.putBack(removed);
    expect(await checkStore.all()).toEqual([check]);
    await expect(reread(text.replace('"citations":[1]', '"citations":[99]'))).rejects.toThrow(
      /damaged/,
    );
  });

  test('of version 4 opens whole and once, with its table and its conversation', async () => {
    const text = fixture('archive-v4.citeloop');
    await wipe();
    const archive = await reread(text);
    expect(await restore(archive, embedderOf)).toMatchObject({ tables: 1 });
    expect(await restore(archive, embedderOf)).toMatchObject({ tables: 0, answers: 0 });
    const again = writeArchive({ ...(await everything()), settings: archive.settings });
    expect(jsonLines([...again].join('')).slice(1)).toEqual(jsonLines(text).slice(1));
    expect(await answerStore.thread(archive.runs[0].thread)).toHaveLength(2);
    await tableStore.putBack(await tableStore.remove([archive.tables[0].id]));
    expect(await tableStore.all()).toEqual(archive.tables);
  });

  test('holds no key, and its settings never choose where questions go', () => {
    const theirs = parsePreferences(
      JSON.stringify({
        chat: 'endpoint',
        strategy: 'nli',
        endpoint: { url: 'https://me:SECRET@their.example/v1?key=SECRET', model: '' },
      }),
    );
    expect([...writeArchive({ settings: theirs })].join('')).not.toContain('SECRET');
    expect(adopted(theirs, parsePreferences(null))).toMatchObject({ chat: null, strategy: 'nli' });
    const mine = { ...theirs, endpoint: { url: 'http://127.0.0.1:8080/v1', model: '' } };
    expect(adopted(theirs, mine).endpoint).toEqual(mine.endpoint);
  });
});

describe('a shared Run', () => {
  test('comes back from its link, which mail may have wrapped', async () => {
    for (const run of jsonLines(fixture('runs-loops-v1.jsonl'))) {
      const link = await toLink([run]);
      expect(link).toMatch(/^#\/shared\/[\w-]+$/);
      expect(await fromLink(`https://site.example/${link.replace(/.{70}/g, '$&%0A')}.`)).toEqual([
        run,
      ]);
    }
    expect(await fromLink(fixture('link-v1.txt'))).toEqual([someRun()]);
    const turns = [someRun(), { ...someRun(), question: 'And then?' }];
    expect(await fromLink(await toLink(turns))).toEqual(turns);
    expect(await fromLink(fixture('link-thread-v1.txt'))).toHaveLength(2);
  });

  test('is refused if its link is cut, or unpacks to far too much', async () => {
    const link = await toLink([someRun()]);
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 9, max: link.length - 3 }), async (length) => {
        await expect(fromLink(link.slice(0, length))).rejects.toThrow(/cut short/);
      }),
      { numRuns: 30 },
    );
    const padded = deflateSync(JSON.stringify(someRun()) + ' '.repeat(2e7)).toString('base64url');
    await expect(fromLink(`#/shared/${padded}`)).rejects.toThrow(/damaged/);
  });

  test('is refused if it does not hold together', async () => {
    const [run] = jsonLines(fixture('runs-loops-v1.jsonl'));
    const faults = [
      { passages: [] },
      { tree: [{ ...run.tree[0], after: 1 }] },
      { created: 'soon' },
    ];
    for (const fault of faults)
      await expect(reread(JSON.stringify({ ...run, ...fault }))).rejects.toThrow(
        /line 1 is a damaged Run/,
      );
  });
});
