// The types of file that can be indexed, by extension.

const EXTENSIONS = {
  pdf: ['pdf'],
  docx: ['docx'],
  html: ['html', 'htm', 'xhtml'],
  markdown: ['md', 'markdown'],
  text: ['txt', 'text'],
  csv: ['csv', 'tsv'],
  xlsx: ['xlsx'],
  json: ['json', 'jsonl', 'ndjson'],
};
export type FileType = keyof typeof EXTENSIONS;

export const READABLE = Object.values(EXTENSIONS)
  .flat()
  .map((extension) => `.${extension}`)
  .join(', ');

export function typeOf(name: string): FileType | undefined {
  const extension = /\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? '';
  return (Object.keys(EXTENSIONS) as FileType[]).find((type) =>
    EXTENSIONS[type].includes(extension),
  );
}

/** Inside a folder: hidden files, and what tools keep for themselves. Office's `~$` files are locks. */
export function isClutter(entry: string): boolean {
  return /^(?:\.|~\$|node_modules$|__MACOSX$|Thumbs\.db$|desktop\.ini$)/.test(entry);
}
