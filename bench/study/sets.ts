// The study's question sets, made from ASQA. Those for tuning share no question with those reported.

import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Passage } from '../../src/core/ports.ts';
import { seeded, shuffled } from '../../src/core/random.ts';
import { Search } from '../../src/core/retrieval/search.ts';
import { embedPassages } from '../../src/core/retrieval/vectors.ts';
import { distractorsFor } from '../../src/lab/datasets/noise.ts';
import { EMBEDDER } from '../../src/models/catalogue.ts';
import { loadEmbedder } from '../../src/models/node/load.ts';
import { writeWhole } from '../../src/platform/node/files.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import { fetching } from '../../src/terminal/choices.ts';
import { dataFile, OUT, rowsOf } from '../shared/bench.ts';

/** `styles` is for bench/answers/styles.ts. Answers to `spare` were read while `auto` was tuned. */
const SIZES = { tune: 40, test: 100, spare: 200, styles: 100 };
export type Sample = Exclude<keyof typeof SIZES, 'spare'>;
export type Split = Exclude<Sample, 'styles'>;
/** The length of ALCE's own passages. */
const MAX_WORDS = 100;
const CLEAN_PASSAGES = 5;
const NOISY = { passages: 15, relevant: 3 };

interface Asked {
  sample_id: string;
  question: string;
  qa_pairs: { short_answers: string[] }[];
}
type Pooled = Passage & { gold_for: string[] };

function fileOf(sample: Sample, name: string): string {
  return path.join(OUT, 'study/sets', sample, `${name}.jsonl`);
}

async function writeSets(args: Arguments): Promise<void> {
  const rated = new Set(
    (await rowsOf<Asked>(dataFile(args, 'asqa/top5.jsonl'))).map(({ question }) => question),
  );
  const pool = (await rowsOf<Pooled>(dataFile(args, 'asqa/gold-passages.jsonl'))).filter(
    ({ text }) => text.split(/\s+/).length <= MAX_WORDS,
  );
  const goldOf = (id: string): Pooled[] => pool.filter(({ gold_for }) => gold_for.includes(id));
  const usable = (await rowsOf<Asked>(dataFile(args, 'asqa/questions.jsonl'))).filter(
    ({ question, sample_id }) => !rated.has(question) && goldOf(sample_id).length > 0,
  );
  const order = shuffled(usable, seeded('study'));
  const search = new Search(pool);
  const embedder = await loadEmbedder(fetching(args, EMBEDDER.name));
  search.attach(await embedPassages(pool, embedder), embedder);

  const samples = {
    tune: order.slice(0, SIZES.tune),
    test: order.slice(0, -SIZES.styles - SIZES.spare).slice(-SIZES.test),
    styles: order.slice(-SIZES.styles),
  };
  for (const [sample, questions] of Object.entries(samples) as [Sample, Asked[]][]) {
    const sets = { 'asqa-clean': '', 'asqa-noisy': '' };
    for (const { sample_id: id, question, qa_pairs } of questions) {
      const own = goldOf(id);
      const relevant = own.map((passage) => passage.id);
      const answers = qa_pairs.map(({ short_answers }) => short_answers);
      const line = (passages: Passage[]): string =>
        `${JSON.stringify({
          id,
          question,
          qa_pairs: answers.map((short_answers) => ({ short_answers })),
          passages: passages.map((p) => ({
            title: p.title,
            text: p.text,
            relevant: relevant.includes(p.id),
          })),
        })}\n`;
      sets['asqa-clean'] += line((await search.search(question, CLEAN_PASSAGES)).hits);

      const random = seeded('study', id);
      const kept = shuffled(own, random).slice(0, NOISY.relevant);
      const gold = { answers, relevant };
      const others = await distractorsFor(
        { question, gold },
        own,
        search,
        NOISY.passages - kept.length,
      );
      sets['asqa-noisy'] += line(shuffled([...kept, ...others], random));
    }
    for (const [name, text] of Object.entries(sets))
      await writeWhole(fileOf(sample, name), Buffer.from(text));
  }
}

/** What `--dataset` would be for one of the study's sets. */
export async function studySet(args: Arguments, name: string, sample: Sample): Promise<string> {
  if (name === 'mmlu-med') return dataFile(args, 'mmlu-med/course-100.jsonl');
  if (!name.startsWith('asqa-')) return name;
  const file = fileOf(sample, name);
  if (!existsSync(file)) await writeSets(args);
  return file;
}
