// Ends a reply where a stop string would begin, though that string may arrive in several pieces.

/** How many characters at the end of the text could be the start of `mark`. */
export function overlapAtEnd(text: string, mark: string): number {
  let length = Math.min(text.length, mark.length - 1);
  while (length > 0 && !text.endsWith(mark.slice(0, length))) length--;
  return length;
}

/** The part of a reply that can be shown. Unless it is `whole`, an end that may become the stop string waits. */
export function beforeStop(
  reply: string,
  stop: string | undefined,
  whole: boolean,
): { text: string; stopped: boolean } {
  if (!stop) return { text: reply, stopped: false };
  const at = reply.indexOf(stop);
  const end = at >= 0 ? at : reply.length - (whole ? 0 : overlapAtEnd(reply, stop));
  return { text: reply.slice(0, end), stopped: at >= 0 };
}
