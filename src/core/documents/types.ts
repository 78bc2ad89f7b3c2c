// The types of file that can be indexed, by their names.

const EXTENSIONS = {
  pdf: ['pdf'],
  docx: ['docx'],
  pptx: ['pptx'],
  xlsx: ['xlsx'],
  epub: ['epub'],
  html: ['html', 'htm', 'xhtml'],
  markdown: ['md', 'markdown'],
  text: ['txt', 'text'],
  csv: ['csv', 'tsv'],
  json: ['json', 'jsonl', 'ndjson'],
  picture: ['png', 'jpg', 'jpeg'],
};
export type FileType = keyof typeof EXTENSIONS;

export const READABLE = Object.values(EXTENSIONS)
  .flat()
  .map((extension) => `.${extension}`)
  .join(', ');

/** Empty for "LICENSE", and for "LICENSE-2.0" and "COPYING.LESSER", whose endings name no type. */
function extensionOf(name: string): string {
  const ending = /[^/]\.(\d*[a-z]\w*)$/i.exec(name)?.[1] ?? '';
  const known = READABLE.split(', ').includes(`.${ending.toLowerCase()}`);
  return !known && /(?:^|\/)(?:LICEN[CS]E|COPYING)\.[A-Z]\w*$/.test(name) ? '' : ending;
}

/** A file with no extension is taken for plain text. */
export function typeOf(name: string): FileType | undefined {
  const extension = extensionOf(name).toLowerCase() || 'txt';
  return (Object.keys(EXTENSIONS) as FileType[]).find((type) =>
    EXTENSIONS[type].includes(extension),
  );
}

/** Whether files of this type are text, and so have an encoding. */
export function isText(type: FileType | undefined): boolean {
  return ['html', 'markdown', 'text', 'csv', 'json'].includes(type!);
}

/** Logos and programs lie in many folders. It is no fault if such a file turns out to hold no text. */
export function mayHoldNoText(name: string): boolean {
  return typeOf(name) === 'picture' || !extensionOf(name);
}

/** A file's name, without its folders or extension. */
export function stemOf(name: string): string {
  const extension = extensionOf(name) || (/\.citeloop$/i.exec(name)?.[0].slice(1) ?? '');
  return (extension ? name.slice(0, -extension.length - 1) : name).replace(/^.*\//, '');
}

/** Inside a folder: hidden files, and what tools keep for themselves. Office's `~$` files are locks. */
export function isClutter(entry: string): boolean {
  return /^(?:\.|~\$|node_modules$|__MACOSX$|Thumbs\.db$|desktop\.ini$)/.test(entry);
}
