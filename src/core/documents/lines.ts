// The lines of a UTF-8 file, a piece at a time, so that its size does not matter.

const NEWLINE = 10;

export async function* linesOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  // A decoder that has never streamed is several times as fast, so lines that span pieces get their own.
  const [whole, spanning] = [new TextDecoder(), new TextDecoder()];
  let begun = '';
  for await (const chunk of chunks) {
    let start = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      const bytes = chunk.subarray(start, end);
      yield start > 0 ? whole.decode(bytes) : begun + spanning.decode(bytes);
      begun = '';
    }
    begun += spanning.decode(chunk.subarray(start), { stream: true });
  }
  yield begun + spanning.decode();
}
