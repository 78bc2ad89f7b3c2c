// Reads a PNG or JPEG file as one scanned page.

import { imageDimensionsFromData } from 'image-dimensions';
import { Layout } from '../layout/blocks.ts';
import { MAX_PIXELS } from '../limits.ts';
import type { Outline } from '../outline.ts';
import type { ReadOptions } from '../reading.ts';
import { RECOGNISED, Recogniser, UNRECOGNISED } from './recognise.ts';

export async function readPicture(
  bytes: Uint8Array,
  outline: Outline,
  { scanner, onProgress }: ReadOptions,
): Promise<void> {
  const damaged = (): never => {
    throw outline.refusal('is a damaged picture. Save it again');
  };
  const { width, height } = imageDimensionsFromData(bytes) ?? damaged();
  if (width * height > MAX_PIXELS)
    throw outline.refusal(`is over the limit of ${MAX_PIXELS / 1e6} megapixels. Make it smaller`);
  const picture = await scanner.decode(bytes).catch(damaged);
  onProgress?.(0, 1, true);
  const recogniser = new Recogniser(scanner);
  const sheet = await recogniser.read(picture, 1).finally(() => recogniser.close());
  if (!sheet) throw outline.refusal(`has no text that could be recognised. ${UNRECOGNISED}`);
  onProgress?.(1, 1, true);
  outline.warn(`Its text ${RECOGNISED}`);
  const layout = new Layout();
  layout.add(sheet);
  layout.writeTo(outline);
}
