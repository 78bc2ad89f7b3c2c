// A list of names as people type it.

/** Names separated by commas, spaces or line breaks. */
export function splitNames(list: string): string[] {
  return [...new Set(list.split(/[\s,]+/).filter(Boolean))];
}
