// Reads an EPUB book: its chapters in reading order, under its title.

import type { Outline } from '../outline.ts';
import { Zipped } from '../zipped.ts';
import { readPages } from './html.ts';
import { descendants, parseTree, textIn } from './tree.ts';

const ENCRYPTED = 'META-INF/encryption.xml';

export function readEpub(bytes: Uint8Array, outline: Outline): void {
  const book = new Zipped(bytes, outline, 'epub');
  const listing =
    descendants(book.xml('META-INF/container.xml'), 'rootfile')[0]?.attributes['full-path'] ??
    'its list of chapters';
  const contents = book.xml(listing);
  const items = new Map(
    descendants(contents, 'item').map(({ attributes: { id, href = '', properties = '' } }) => [
      id,
      { path: book.resolve(listing, href), properties },
    ]),
  );
  const chapters = descendants(contents, 'itemref')
    .flatMap(({ attributes }) => items.get(attributes.idref) ?? [])
    .filter(
      ({ path, properties }) => /\.(?:x?html?|xml)$/i.test(path) && !/\bnav\b/.test(properties),
    )
    .map(({ path }) => path);

  // Books that anyone may read encrypt only their fonts.
  const locked = book.has(ENCRYPTED) ? descendants(book.xml(ENCRYPTED), 'CipherReference') : [];
  if (locked.some(({ attributes }) => chapters.includes(book.resolve('', attributes.URI ?? ''))))
    throw outline.refusal('is locked against copying (DRM). Use a copy that is not');

  outline.heading(0, textIn(descendants(contents, 'title')[0]));
  const styles = [...items.values()].filter(({ path }) => path.endsWith('.css') && book.has(path));
  readPages(
    [...new Set(chapters)].map((path) => ({
      path,
      root: parseTree(book.text(path), { html: true }),
    })),
    outline,
    styles.map(({ path }) => book.text(path)).join('\n'),
  );
}
