// Which models this device can run, which are chosen, and which it already has. It starts nothing.

import { readListing } from '../../models/browser/host.ts';
import type { AttributorPlan } from '../../models/browser/attributor.ts';
import type { OnnxPlan } from '../../models/browser/onnx-runtime.ts';
import { hasAnyFile, hasWebLlm, hasWhole, type Origin } from '../../models/browser/store.ts';
import {
  BROWSER_CHAT_MODELS,
  findModel,
  MODELS,
  PROFILES,
  STAND_IN,
  VERIFIERS,
  weightsOf,
  type ChatModel,
  type HostedModel,
  type OpenModel,
  type Variant,
  type Model,
  type OnnxModel,
  type VerifierModel,
} from '../../models/catalogue.ts';
import {
  obstacle,
  onnxPlacement,
  probeDevice,
  recommend,
  recommendOpenModel,
  webLlmId,
  type Device,
} from '../../models/gpu.ts';
import { EMPTY_LISTING, type Listing } from '../../models/listing.ts';
import { MODEL_FOLDER } from './addresses.ts';
import { choices } from './preferences.svelte.ts';

export const ENDPOINT = 'endpoint';

export type Stored = 'whole' | 'part' | 'none';

class Inventory {
  device: Device = $state.raw({ gpu: null, why: 'Looking for a GPU…' });
  listing: Listing = $state.raw(EMPTY_LISTING);
  stored: Record<string, Stored> = $state.raw({});
  /** From `?profile=small`. It gives way to a choice made during this visit, and is not saved. */
  #profile: { chat?: string; verifier?: string } = $state.raw(
    /[?&]profile=small(?:&|$)/.test(location.search) ? PROFILES.small : {},
  );
  readonly probed: Promise<void> = this.#probe();

  async #probe(): Promise<void> {
    this.device = await probeDevice(globalThis);
    await this.refresh();
  }

  async refresh(): Promise<void> {
    const state = async (model: Model): Promise<[string, Stored]> => {
      const whole = await (model.runtime === 'webllm'
        ? hasWebLlm(webLlmId(model, this.device))
        : hasWhole(model, this.variant(model)));
      return [model.id, whole ? 'whole' : (await hasAnyFile(model)) ? 'part' : 'none'];
    };
    this.stored = Object.fromEntries(await Promise.all(MODELS.map(state)));
    this.listing = await readListing(MODEL_FOLDER);
  }

  obstacle(model: Model): string | null {
    return model.runtime === 'webllm' ? obstacle(model, this.device) : null;
  }

  /** Null when an endpoint writes the answers. */
  get chat(): ChatModel | null {
    const id = this.#profile.chat ?? choices.saved.chat;
    if (id === ENDPOINT) return null;
    const chosen = BROWSER_CHAT_MODELS.find((model) => model.id === id && !this.obstacle(model));
    return chosen ?? findModel(BROWSER_CHAT_MODELS, recommend(this.device).chat);
  }

  get verifier(): VerifierModel {
    const id = this.#profile.verifier ?? choices.saved.verifier;
    const chosen = VERIFIERS.find((model) => model.id === id);
    return chosen ?? findModel(VERIFIERS, recommend(this.device).verifier);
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
    const { small } = PROFILES;
    if (chat.id === small.chat && verifier.id === small.verifier) return null;
    return {
      chat: findModel(BROWSER_CHAT_MODELS, small.chat),
      verifier: findModel(VERIFIERS, small.verifier),
    };
  }

  /** What attribution looks into to explain this writer, which is null for an endpoint. */
  openModel(writer: ChatModel | null): OpenModel {
    const { attributor } = choices.saved;
    if (!writer || attributor === 'stand-in') return STAND_IN;
    const { deviceMemory } = navigator as { deviceMemory?: number };
    return attributor ? weightsOf(writer) : recommendOpenModel(writer, deviceMemory);
  }

  variant(model: HostedModel): Variant {
    return model.runtime === 'onnx' ? onnxPlacement(model, this.device).dtype : 'safetensors';
  }

  /** `build` is true if this site's host has to make the files first. */
  origin(model: HostedModel): Origin & { build: boolean } {
    const variant = this.variant(model);
    const ready = this.listing.ready[model.id]?.[variant];
    const buildable = this.listing.buildable[model.id]?.[variant];
    const { downloadMB } = model;
    const usual = typeof downloadMB === 'number' ? downloadMB : downloadMB[variant as 'q8'];
    return {
      folder: (ready ?? buildable) ? MODEL_FOLDER : null,
      bytes: ready ?? buildable ?? usual * 1e6,
      build: !ready && buildable !== undefined,
    };
  }

  plan<M extends OnnxModel>(model: M): OnnxPlan<M> {
    return { model, ...onnxPlacement(model, this.device), origin: this.origin(model) };
  }

  attributorPlan(model: OpenModel, standIn: boolean): AttributorPlan {
    const { gpu } = this.device;
    const source =
      model.runtime === 'webllm'
        ? { model, webLlmId: webLlmId(model, this.device) }
        : { model, origin: this.origin(model) };
    return { ...source, standIn, device: gpu && !gpu.software ? 'webgpu' : 'wasm' };
  }

  downloadBytes(model: Model): number {
    return model.runtime === 'webllm' ? model.downloadMB * 1e6 : this.origin(model).bytes;
  }
}

export const inventory = new Inventory();
