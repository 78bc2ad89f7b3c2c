// Reads a Word document, by way of HTML, which keeps its headings and tables.

import mammoth from 'mammoth';
import type { Section } from './chunk.ts';
import { readHtml } from './html.ts';
import { withXml } from './office.ts';

/** The title goes above the first level of headings. */
const STYLES = [
  "p[style-name='Title'] => h1:fresh",
  'p.Title => h1:fresh',
  ...[1, 2, 3, 4, 5].flatMap((n) => [
    `p[style-name='Heading ${n}'] => h${n + 1}:fresh`,
    `p.Heading${n} => h${n + 1}:fresh`,
  ]),
  ...[1, 2, 3, 4, 5].map((n) => `p[style-name='toc ${n}'] => !`),
];

export async function readDocx(bytes: Uint8Array, name: string): Promise<Section[]> {
  const { value } = await withXml(bytes, name, 'docx', ({ buffer }) => {
    // Its build for Node takes the one, and that for browsers the other.
    const input = { arrayBuffer: buffer, buffer };
    return mammoth.convertToHtml(input, {
      styleMap: STYLES,
      includeEmbeddedStyleMap: false,
      externalFileAccess: false,
      convertImage: mammoth.images.imgElement(() => Promise.resolve({ src: '' })),
    });
  });
  return readHtml(value);
}
