// STR-EM and STR-HIT: whether an output holds the short answers, by ALCE's rules.

/** What ALCE's scorer reads of an output: its first line. */
export function firstLine(output: string): string {
  return output.trim().split('\n')[0]!.replaceAll('<|im_end|>', '');
}

/** ALCE's way, which leaves ", 2" of "[1, 2]" behind. */
export function stripCitations(text: string): string {
  return text
    .replace(/ \[\p{Nd}+/gu, '')
    .replace(/\[\p{Nd}+/gu, '')
    .replaceAll(' |', '')
    .replaceAll(']', '');
}

/** Word boundaries are spelled out, because Python's know every script and JavaScript's do not. */
export function normalise(text: string): string {
  return text
    .toLowerCase()
    .replace(/[!-/:-@[-`{-~]/g, '')
    .replace(/(?<![\p{L}\p{N}])(?:an?|the)(?![\p{L}\p{N}])/gu, ' ')
    .replace(/[\s\x85]+/g, ' ')
    .trim();
}

/** For each thing asked, whether any of its spellings is in the text, even inside a word. */
export function hits(text: string, answers: readonly (readonly string[])[]): boolean[] {
  const said = normalise(text);
  return answers.map((spellings) => spellings.some((answer) => said.includes(normalise(answer))));
}
