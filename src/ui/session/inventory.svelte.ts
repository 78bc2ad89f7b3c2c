// Which models this device can run, which are chosen, and which it has or is getting.

import { expectedMs, recommend, recommendOpenModel, smallerThan } from '../../models/advice.ts';
import type { AttributorPlan } from '../../models/browser/attributor.ts';
import type { OnnxPlan } from '../../models/browser/onnx-runtime.ts';
import { buildsInTab, type Origin } from '../../models/browser/origin.ts';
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
  type Model,
  type OnnxModel,
  type OpenModel,
  type Variant,
  type VerifierModel,
} from '../../models/catalogue.ts';
import { webLlmId } from '../../models/files.ts';
import { obstacle, placementOf, usableVariants, type Device } from '../../models/gpu.ts';
import { readItem, writeItem } from '../../platform/browser/web-storage.ts';
import type { ThisDevice } from './device.svelte.ts';
import type { ModelSet } from './loaded.svelte.ts';
import { Loading } from './loading.svelte.ts';
import type { PreferenceStore } from './preferences.svelte.ts';
import { Supply } from './supply.svelte.ts';

export const ENDPOINT = 'endpoint';

export type Stored = 'whole' | 'part' | 'none';

type Chosen = { chat?: string; verifier?: string };

const CHOSEN_IN_TAB = 'citeloop.chosen.';

/** What `?profile=small` asks for. It gives way to a choice made in this tab, also after a reload. */
function profileInAddress(): Chosen {
  if (!/[?&]profile=small(?:&|$)/.test(location.search)) return {};
  const roles = (['chat', 'verifier'] as const).filter(
    (role) => !readItem('sessionStorage', CHOSEN_IN_TAB + role),
  );
  return Object.fromEntries(roles.map((role) => [role, PROFILES.small[role]]));
}

export class Inventory {
  /** Turned off for the visit once a model has hung while starting, as threads can make it. */
  threaded = true;
  /** Turned off for the visit once attribution has failed there. */
  attributesOnGpu = true;
  #profile: Chosen = $state.raw(profileInAddress());
  readonly loading = new Loading(this);
  readonly supply: Supply;
  readonly probed: Promise<unknown>;

  constructor(
    private readonly preferences: PreferenceStore,
    private readonly thisDevice: ThisDevice,
  ) {
    this.supply = new Supply(preferences);
    this.probed = Promise.all([thisDevice.probed, this.supply.refresh()]);
  }

  get device(): Device {
    return this.thisDevice.usable;
  }

  /** A model that is stored only in a variant that this device cannot run counts as `part`. */
  readonly stored: Record<string, Stored> = $derived(
    Object.fromEntries(
      MODELS.map((model) => {
        const whole = this.supply.stored[model.id]?.whole;
        return [model.id, whole?.includes(this.variant(model)) ? 'whole' : whole ? 'part' : 'none'];
      }),
    ),
  );

  #best(model: Model): Variant | undefined {
    return this.supply.best(model, usableVariants(model, this.device));
  }

  offers(model: Model): boolean {
    return this.#best(model) !== undefined;
  }

  /** Why the model cannot be used here, or null if it can. */
  obstacle(model: Model): string | null {
    const unfit = model.runtime === 'webllm' && obstacle(model, this.device);
    return unfit || (this.offers(model) ? null : 'This kit does not include it.');
  }

  /** Whether it can be used here, and has not proved too large. */
  #canCarry(model: Model): boolean {
    return !this.obstacle(model) && !this.thisDevice.record.tooLarge.includes(model.id);
  }

  get advised(): { chat: string; verifier: string } {
    return recommend(this.device, (model) => !this.obstacle(model), this.thisDevice.record);
  }

  /** Null when an endpoint writes the answers. */
  get chat(): ChatModel | null {
    if (this.preferences.saved.chat === ENDPOINT) return null;
    const id = this.#profile.chat ?? this.preferences.saved.chat;
    const sound = BROWSER_CHAT_MODELS.filter((model) => this.#canCarry(model));
    const advised = findModel(BROWSER_CHAT_MODELS, this.advised.chat);
    // Advice may change with a measurement, but that alone never asks for another download.
    const atHand = [advised, ...sound.filter(({ runtime }) => runtime === 'webllm')].find(
      (model) => this.stored[model.id] === 'whole',
    );
    return sound.find((model) => model.id === id) ?? atHand ?? advised;
  }

  get verifier(): VerifierModel {
    const id = this.#profile.verifier ?? this.preferences.saved.verifier;
    const chosen = VERIFIERS.find((model) => model.id === id && !this.obstacle(model));
    return chosen ?? findModel(VERIFIERS, this.advised.verifier);
  }

  choose(fields: Chosen): void {
    for (const role of Object.keys(fields).filter((name) => name in this.#profile))
      writeItem('sessionStorage', CHOSEN_IN_TAB + role, 'yes');
    this.#profile = Object.fromEntries(
      Object.entries(this.#profile).filter(([role]) => !(role in fields)),
    );
    if (fields.chat) this.thisDevice.giveAnotherTry(fields.chat);
    this.preferences.change(fields);
  }

  /** The writer to offer in place of one that has failed, if there is a smaller. */
  lighterThan(failed: ChatModel): ChatModel | undefined {
    return smallerThan(failed, (model) => this.#canCarry(model));
  }

  /** What attribution looks into to explain this writer, which is null for an endpoint. */
  openModel(writer: ChatModel | null): OpenModel {
    const { attributor } = this.preferences.saved;
    if (!writer || attributor === 'stand-in' || this.obstacle(weightsOf(writer))) return STAND_IN;
    return attributor ? weightsOf(writer) : recommendOpenModel(writer, this.device);
  }

  /** The models that answer a question, as they are chosen now. */
  forAnswers(attributes = false): ModelSet {
    const { chat, verifier } = this;
    return {
      chat,
      verifier,
      searches: true,
      ...(attributes && { attributor: this.openModel(chat) }),
    };
  }

  variant(model: Model): Variant {
    return this.#best(model) ?? usableVariants(model, this.device)[0]!;
  }

  origin(model: Model): Origin & { build: boolean } {
    return this.supply.origin(model, this.variant(model));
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
    const onGpu = device.gpu && !device.gpu.software && this.attributesOnGpu;
    return { ...source, standIn, threaded, device: onGpu ? 'webgpu' : 'wasm' };
  }

  /** What is left to download. */
  downloadBytes(model: Model): number {
    const origin = this.origin(model);
    const fetched = buildsInTab(model, origin) ? (this.supply.begun[model.id] ?? 0) : 0;
    return Math.max(0, origin.bytes - fetched);
  }

  /** What stays in the browser afterwards. */
  keptBytes(model: Model): number {
    const origin = this.origin(model);
    return buildsInTab(model, origin)
      ? 1e6 * model.readyMB[this.variant(model) as Dtype]!
      : origin.bytes;
  }

  /** How long an answer will take, once that can be told. */
  answerMs(model: ChatModel): number | undefined {
    return expectedMs(model, this.variant(model), this.thisDevice.record);
  }
}
