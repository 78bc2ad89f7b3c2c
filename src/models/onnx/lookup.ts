// Guesses a reply's next tokens from the text so far. Cited answers copy their passages, and a processor
// checks several tokens in little more time than it writes one. A wrong guess changes nothing but the time.

const MATCH = { least: 2, most: 12 };

/** What followed the longest earlier match of the text's end, and the latest of equals. A longer match is trusted further. */
export function guessNext(text: readonly number[]): number[] {
  const last = text.length - 1;
  let [longest, at] = [0, 0];
  for (let end = last - 1; end >= 0 && longest < MATCH.most; end--) {
    let length = 0;
    while (length < MATCH.most && length <= end && text[end - length] === text[last - length])
      length++;
    if (length > longest) [longest, at] = [length, end + 1];
  }
  return longest < MATCH.least ? [] : text.slice(at, at + longest);
}
