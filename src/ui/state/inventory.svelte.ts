// Which models this device can run, which are chosen, and which it already has. It starts nothing.

import type { AttributorPlan } from '../../models/browser/attributor.ts';
import type { OnnxPlan } from '../../models/browser/onnx-runtime.ts';
import type { Origin } from '../../models/browser/fetch.ts';
import {
  BROWSER_CHAT_MODELS,
  findModel,
  MODELS,
  PROFILES,
  STAND_IN,
  VERIFIERS,
  weightsOf,
  type ChatModel,
  type Dtype,
  type OpenModel,
  type Variant,
  type Model,
  type OnnxModel,
  type VerifierModel,
} from '../../models/catalogue.ts';
import { webLlmId } from '../../models/files.ts';
import {
  obstacle,
  placementOf,
  probeDevice,
  recommend,
  recommendOpenModel,
  usableVariants,
  type Device,
} from '../../models/gpu.ts';
import { choices } from './preferences.svelte.ts';
import { supply } from './supply.svelte.ts';

export const ENDPOINT = 'endpoint';

export type Stored = 'whole' | 'part' | 'none';

class Inventory {
  device: Device = $state.raw({ gpu: null, why: 'Looking for a GPU…' });
  /** Turned off for the visit once a model has hung while starting, as threads can make it. */
  threaded = true;
  /** From `?profile=small`. It gives way to a choice made during this visit, and is not saved. */
  #profile: { chat?: string; verifier?: string } = $state.raw(
    /[?&]profile=small(?:&|$)/.test(location.search) ? PROFILES.small : {},
  );
  readonly probed: Promise<void> = this.#probe();

  async #probe(): Promise<void> {
    [this.device] = await Promise.all([probeDevice(globalThis), supply.refresh()]);
  }

  /** A model that is stored only in a variant that this device cannot run counts as `part`. */
  readonly stored: Record<string, Stored> = $derived(
    Object.fromEntries(
      MODELS.map((model) => {
        const whole = supply.stored[model.id];
        return [model.id, whole?.includes(this.variant(model)) ? 'whole' : whole ? 'part' : 'none'];
      }),
    ),
  );

  #best(model: Model): Variant | undefined {
    return supply.best(model, usableVariants(model, this.device));
  }

  offers(model: Model): boolean {
    return this.#best(model) !== undefined;
  }

  /** Why the model cannot be used here, or null if it can. */
  obstacle(model: Model): string | null {
    const unfit = model.runtime === 'webllm' && obstacle(model, this.device);
    return unfit || (this.offers(model) ? null : 'This kit does not include it.');
  }

  get advised(): { chat: string; verifier: string } {
    return recommend(this.device, (model) => !this.obstacle(model));
  }

  /** Null when an endpoint writes the answers. */
  get chat(): ChatModel | null {
    const id = this.#profile.chat ?? choices.saved.chat;
    if (id === ENDPOINT) return null;
    const chosen = BROWSER_CHAT_MODELS.find((model) => model.id === id && !this.obstacle(model));
    return chosen ?? findModel(BROWSER_CHAT_MODELS, this.advised.chat);
  }

  get verifier(): VerifierModel {
    const id = this.#profile.verifier ?? choices.saved.verifier;
    const chosen = VERIFIERS.find((model) => model.id === id && !this.obstacle(model));
    return chosen ?? findModel(VERIFIERS, this.advised.verifier);
  }

  choose(fields: { chat?: string; verifier?: string }): void {
    this.#profile = Object.fromEntries(
      Object.entries(this.#profile).filter(([role]) => !(role in fields)),
    );
    choices.change(fields);
  }

  /** The next lighter choice to offer when the chosen models fail, if there is one. */
  get lighter(): { chat: ChatModel; verifier: VerifierModel } | null {
    const { chat, verifier } = this;
    if (!chat) return null;
    const weight = (model: ChatModel): number =>
      model.runtime === 'webllm' ? model.memoryMB.q4f16_1 : 0;
    const next =
      chat.runtime === 'webllm' &&
      BROWSER_CHAT_MODELS.find(
        (model) => weight(model) > 0 && weight(model) < 0.7 * weight(chat) && !this.obstacle(model),
      );
    if (next) return { chat: next, verifier };
    const least = findModel(BROWSER_CHAT_MODELS, PROFILES.small.chat);
    const small = findModel(VERIFIERS, PROFILES.small.verifier);
    const lightest = { chat: least, verifier: this.obstacle(small) ? verifier : small };
    const same = lightest.chat === chat && lightest.verifier === verifier;
    return same || this.obstacle(least) ? null : lightest;
  }

  /** What attribution looks into to explain this writer, which is null for an endpoint. */
  openModel(writer: ChatModel | null): OpenModel {
    const { attributor } = choices.saved;
    if (!writer || attributor === 'stand-in' || this.obstacle(weightsOf(writer))) return STAND_IN;
    const { deviceMemory } = navigator as { deviceMemory?: number };
    return attributor ? weightsOf(writer) : recommendOpenModel(writer, deviceMemory);
  }

  variant(model: Model): Variant {
    return this.#best(model) ?? usableVariants(model, this.device)[0]!;
  }

  origin(model: Model): Origin & { build: boolean } {
    return supply.origin(model, this.variant(model));
  }

  plan<M extends OnnxModel>(model: M): OnnxPlan<M> {
    const placement = placementOf(this.variant(model) as Dtype);
    return { model, ...placement, origin: this.origin(model), threaded: this.threaded };
  }

  attributorPlan(model: OpenModel, standIn: boolean): AttributorPlan {
    const { device, threaded } = this;
    const source =
      model.runtime === 'webllm'
        ? { model, webLlmId: webLlmId(model, this.variant(model)) }
        : { model, origin: this.origin(model) };
    const onGpu = device.gpu && !device.gpu.software;
    return { ...source, standIn, threaded, device: onGpu ? 'webgpu' : 'wasm' };
  }

  downloadBytes(model: Model): number {
    return this.origin(model).bytes;
  }
}

export const inventory = new Inventory();
