// What a browser has learned by running writers on one GPU, or on none. docs/developing/formats.md describes it.

import * as z from 'zod/mini';
import { parseStored } from '../core/stored.ts';
import type { Model, Variant } from './catalogue.ts';

const Rate = z.number().check(z.gt(0));

const Measured = z.object({
  speed: z.optional(z.object({ reads: Rate, writes: Rate })),
  chunksAgree: z.optional(z.boolean()),
});

const DeviceRecord = z.object({
  version: z.catch(z.int(), 1),
  /** By `measuredKey`. */
  measured: z.catch(z.record(z.string(), Measured), () => ({})),
  /** The ids of writers under which the GPU or the tab gave out. */
  tooLarge: z.catch(z.array(z.string()), () => []),
  /** How WebGPU failed, if it has. It is then left alone until the visitor says otherwise. */
  gpuFailure: z.catch(z.optional(z.string()), undefined),
});
export type DeviceRecord = z.infer<typeof DeviceRecord>;

export const NO_RECORD: DeviceRecord = DeviceRecord.parse({});

export function measuredKey({ id }: Model, variant: Variant): string {
  return `${id} ${variant}`;
}

export function parseDeviceRecord(stored: string | null): DeviceRecord {
  return parseStored(DeviceRecord, stored);
}
