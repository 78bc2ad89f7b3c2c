// Tells the exporter's ONNX files from published ones, without loading the exporter.

/** The name that the exporter gives as a file's maker, within its first few bytes. */
export const PRODUCER = 'citeloop';

export async function isOurExport(file: Response): Promise<boolean> {
  const reader = file.body!.getReader();
  const { value } = await reader.read();
  void reader.cancel();
  return new TextDecoder().decode(value?.subarray(0, 32)).includes(PRODUCER);
}
