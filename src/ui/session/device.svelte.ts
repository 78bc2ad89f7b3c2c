// This device, and what running writers on it has shown: their speed, and which of them it cannot carry.

import { causeOf, type Problem } from '../../core/errors.ts';
import { FALLBACK } from '../../models/advice.ts';
import { BROWSER_CHAT_MODELS, type ChatModel, type Variant } from '../../models/catalogue.ts';
import {
  measuredKey,
  NO_RECORD,
  parseDeviceRecord,
  type DeviceRecord,
} from '../../models/device-record.ts';
import { probeDevice, type Device } from '../../models/gpu.ts';
import type { Measured } from '../../models/speed.ts';
import { readItem, writeItem } from '../../platform/browser/web-storage.ts';
import { CrashWatch } from './crash.ts';

export class ThisDevice {
  record: DeviceRecord = $state.raw(NO_RECORD);
  /** The writer under which the GPU or a tab has just given out. */
  gaveOut: ChatModel | null = $state.raw(null);
  #found: Device = $state.raw({ gpu: null, why: 'Looking for a GPU…', handheld: false });
  readonly crashes = new CrashWatch();
  readonly probed: Promise<void> = this.#probe();

  /** With no GPU, once WebGPU has failed. */
  readonly usable: Device = $derived(
    this.record.gpuFailure
      ? { ...this.#found, gpu: null, why: this.record.gpuFailure }
      : this.#found,
  );

  /** A laptop may have two GPUs, and offer one or the other. */
  get #key(): string {
    return `citeloop.device.${this.#found.gpu?.name ?? 'none'}`;
  }

  async #probe(): Promise<void> {
    const [found, crashed] = await Promise.all([
      probeDevice(globalThis),
      this.crashes.crashedWriter(),
    ]);
    this.#found = found;
    this.record = parseDeviceRecord(readItem('localStorage', this.#key));
    const writer = BROWSER_CHAT_MODELS.find(({ id }) => id === crashed);
    if (writer) this.#noteTooLarge(writer);
  }

  #change(fields: Partial<DeviceRecord>): void {
    this.record = { ...this.record, ...fields };
    writeItem('localStorage', this.#key, JSON.stringify(this.record));
  }

  #noteTooLarge(writer: ChatModel): void {
    this.gaveOut = writer;
    // There is nothing smaller to advise.
    if (writer === FALLBACK) return;
    this.#change({ tooLarge: [...new Set([...this.record.tooLarge, writer.id])] });
  }

  measured(writer: ChatModel, variant: Variant): Measured {
    return this.record.measured[measuredKey(writer, variant)] ?? {};
  }

  noteMeasured(writer: ChatModel, variant: Variant, found: Measured = {}): void {
    const own = { [measuredKey(writer, variant)]: { ...this.measured(writer, variant), ...found } };
    this.#change({ measured: { ...this.record.measured, ...own } });
  }

  noteFailure(writer: ChatModel, problem: Problem): void {
    if (problem.rulesOut === 'size') this.#noteTooLarge(writer);
    if (problem.rulesOut === 'gpu') this.#change({ gpuFailure: causeOf(problem) });
  }

  /** The visitor has chosen this writer, whatever became of it before. */
  giveAnotherTry(id: string): void {
    if (this.record.tooLarge.includes(id))
      this.#change({ tooLarge: this.record.tooLarge.filter((other) => other !== id) });
  }

  tryGpuAgain(): void {
    this.#change({ gpuFailure: undefined });
  }
}
