// Which models to advise for a device: by its kind and memory, and then by what has been measured on it.

import {
  BROWSER_CHAT_MODELS,
  findModel,
  PROFILES,
  STAND_IN,
  VERIFIERS,
  weightsOf,
  type ChatModel,
  type Model,
  type OpenModel,
  type Variant,
  type WebLlmModel,
} from './catalogue.ts';
import { measuredKey, NO_RECORD, type DeviceRecord } from './device-record.ts';
import { variantsOf } from './files.ts';
import { obstacle, usableVariants, type Device } from './gpu.ts';
import { answerMs } from './speed.ts';

/** The writer that runs on any device's processor, from files that we have tested. */
export const FALLBACK = findModel(BROWSER_CHAT_MODELS, PROFILES.small.chat);

const ON_WEBLLM = BROWSER_CHAT_MODELS.filter((model) => model.runtime === 'webllm');

/** What a browser that does not tell is taken to have. */
const UNKNOWN_MEMORY_GB = 4;
/** The rest is for the system, the browser and the verifier. */
const WRITER_SHARE = 0.55;
/** iOS ends a tab at about 1.5 GB, and other phones do the same well short of their memory. */
const HANDHELD_MB = 1200;
/** Until it has been timed, a basic GPU is advised no larger download. */
const BASIC_GPU_MB = 1000;
/** A step down must save this much memory to be worth another download. */
const STEP = 0.7;
/** A writer is advised if it answers within `good`. Past `worst`, the processor is no slower. */
const ANSWER_MS = { good: 30_000, worst: 90_000 };
/** Looking into a larger model takes over a gigabyte, beside what its writer holds. */
const LARGE_WEIGHTS = { downloadMB: 1000, deviceGB: 8 };

/**
 * How long an answer will take, if that can be told. One WebLLM model's speed tells another's, since
 * the work grows with the size of the weights.
 */
export function expectedMs(
  model: ChatModel,
  variant: Variant,
  { measured }: DeviceRecord,
): number | undefined {
  const own = measured[measuredKey(model, variant)]?.speed;
  if (own) return answerMs(own);
  if (model.runtime !== 'webllm') return undefined;
  for (const other of ON_WEBLLM) {
    const speed = variantsOf(other)
      .map((kind) => measured[measuredKey(other, kind)]?.speed)
      .find(Boolean);
    const ratio = other.downloadMB / model.downloadMB;
    if (speed) return answerMs({ reads: speed.reads * ratio, writes: speed.writes * ratio });
  }
  return undefined;
}

function isStepDown(from: ChatModel, to: WebLlmModel): boolean {
  return from.runtime === 'webllm' && to.memoryMB.q4f16_1 < STEP * from.memoryMB.q4f16_1;
}

/** The next smaller writer among those that are `usable`, if there is one. */
export function smallerThan(
  model: ChatModel,
  usable: (model: Model) => boolean,
): ChatModel | undefined {
  const smaller = [...ON_WEBLLM.filter((other) => isStepDown(model, other)), FALLBACK];
  return smaller.find((other) => other !== model && usable(other));
}

function fitsMemory(model: WebLlmModel, device: Device, { tooLarge }: DeviceRecord): boolean {
  const share = 1000 * WRITER_SHARE * (device.memoryGB ?? UNKNOWN_MEMORY_GB);
  const needed = model.memoryMB[device.gpu?.f16 ? 'q4f16_1' : 'q4f32_1'];
  return (
    needed <= (device.handheld ? Math.min(share, HANDHELD_MB) : share) &&
    ON_WEBLLM.every((failed) => !tooLarge.includes(failed.id) || isStepDown(failed, model))
  );
}

/** The writers that this device can run, in the order in which to advise them. */
function ranked(device: Device, record: DeviceRecord): ChatModel[] {
  const ms = (model: ChatModel): number | undefined =>
    expectedMs(model, usableVariants(model, device)[0]!, record);
  const runnable = ON_WEBLLM.filter((model) => !obstacle(model, device));
  const fitting = runnable.filter((model) => fitsMemory(model, device, record));
  const quick = fitting.filter((model) => {
    const time = ms(model);
    return time ? time <= ANSWER_MS.good : !device.gpu?.basic || model.downloadMB <= BASIC_GPU_MB;
  });
  const bearable = fitting.filter((model) => (ms(model) ?? 0) <= ANSWER_MS.worst).toReversed();
  const published = BROWSER_CHAT_MODELS.filter(
    (model) => model.runtime === 'onnx' && model !== FALLBACK,
  );
  // A GPU below WebLLM's limits may still run an ONNX model.
  const onnxGpu = device.gpu && !device.gpu.software && !device.handheld && runnable.length === 0;
  const untried = onnxGpu ? published.filter(({ id }) => !record.tooLarge.includes(id)) : [];
  // The last two are for a kit that has nothing better.
  return [...quick, ...bearable, ...untried, FALLBACK, ...runnable.toReversed(), ...published];
}

/** The best models for this device, among those that are `offered` if any is. */
export function recommend(
  device: Device,
  offered: (model: Model) => boolean = () => true,
  record = NO_RECORD,
): { chat: string; verifier: string } {
  const writers = ranked(device, record);
  // A verifier runs on the processor, so a device without a GPU gets the best one too.
  return {
    chat: (writers.find(offered) ?? writers[0]!).id,
    verifier: VERIFIERS.find(offered)?.id ?? PROFILES.default.verifier,
  };
}

/** The writer's own weights, unless it is an endpoint or they are too large for the device's memory. */
export function recommendOpenModel(
  writer: ChatModel | null,
  { memoryGB = UNKNOWN_MEMORY_GB, handheld }: Device,
): OpenModel {
  const own = writer && weightsOf(writer);
  const roomy = memoryGB >= LARGE_WEIGHTS.deviceGB && !handheld;
  return own && (own.downloadMB < LARGE_WEIGHTS.downloadMB || roomy) ? own : STAND_IN;
}
