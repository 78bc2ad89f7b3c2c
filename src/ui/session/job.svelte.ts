// Work that needs the models: it asks before downloading, can be stopped, and explains a failure.

import { explained, messageOf, Problem } from '../../core/errors.ts';
import type { Model } from '../../models/catalogue.ts';
import type { LoadedPorts, ModelSet } from './loaded.svelte.ts';
import type { Session } from './session.ts';

export type Work = (ports: LoadedPorts, signal: AbortSignal) => Promise<void>;

interface Terms {
  /** The work starts with the first set. Any others are agreed to at the same time, and loaded later. */
  needs(): ModelSet[];
  /** Puts something else in the place of what failed, if it can, and returns what to tell the visitor. */
  fallBack?(error: unknown): string | undefined;
  /** Starts the work, when it is to be retried after a reload. */
  afresh?(): void;
  /** Other work to do in place of what was waiting, if the visitor has changed what they want. */
  edited?(): Work | undefined;
}

export class ModelJob {
  phase: 'idle' | 'checking' | 'consent' | 'loading' | 'running' = $state('idle');
  /** The downloads that the visitor is asked to agree to, and then watches. */
  downloads: Model[] = $state.raw([]);
  /** How much more the browser says it will store. Some say less than they will, so it bars nothing. */
  freeBytes: number = $state(Infinity);
  failure: Problem | null = $state.raw(null);
  /** What failed, and what has taken its place. */
  notice: string = $state('');
  stopping: boolean = $state(false);

  #work?: Work;
  #stop = new AbortController();

  constructor(
    private readonly session: Session,
    private readonly terms: Terms,
  ) {}

  get models(): Model[] {
    return this.session.loaded.modelsOf(this.terms.needs()[0] ?? {});
  }

  /** The one among them that only scores an experiment. */
  get judge(): Model | undefined {
    return this.terms.needs()[0]?.judge;
  }

  get active(): boolean {
    return this.phase !== 'idle' && this.phase !== 'consent';
  }

  start(work: Work): Promise<void> {
    if (!this.session.loaded.busy) this.notice = '';
    return this.#run(work);
  }

  /** `agreed` are the downloads that the visitor has just seen and accepted. */
  async #run(work: Work, agreed: readonly Model[] = []): Promise<void> {
    const { loaded, device } = this.session;
    if (loaded.busy) return;
    loaded.busy = true;
    this.#work = work;
    this.#stop = new AbortController();
    const { signal } = this.#stop;
    this.failure = device.gaveOut = null;
    this.phase = 'checking';
    let notice: string | undefined;
    let next: 'idle' | 'consent' = 'idle';
    try {
      this.downloads = await loaded.missing(() => this.terms.needs());
      signal.throwIfAborted();
      if (this.downloads.some((model) => !agreed.includes(model))) {
        const { quota = Infinity, usage = 0 } =
          (await navigator.storage?.estimate().catch(() => null)) ?? {};
        this.freeBytes = quota - usage;
        next = 'consent';
        return;
      }
      this.phase = 'loading';
      const ports = await loaded.load(this.terms.needs()[0]!, signal);
      this.phase = 'running';
      await work(ports, signal);
    } catch (thrown) {
      if (signal.aborted) return;
      const error = explained(thrown);
      loaded.recover(error);
      notice = this.terms.fallBack?.(error);
      if (!notice)
        this.failure =
          error instanceof Problem
            ? error
            : new Problem('device', `Something went wrong (${messageOf(error)}). Try again.`);
    } finally {
      this.phase = next;
      this.stopping = loaded.busy = false;
      device.crashes.noteWritingOver();
    }
    if (!notice) return;
    this.notice = notice;
    await this.#run(work);
  }

  agree(): void {
    // Or the browser may clear the models whenever the disk runs low.
    void navigator.storage?.persist?.();
    if (this.#work) void this.#run(this.terms.edited?.() ?? this.#work, this.downloads);
  }

  /** Runs the last work again, with the models chosen now. */
  retry(): void {
    if (this.#work) void this.start(this.terms.edited?.() ?? this.#work);
    else this.terms.afresh?.();
  }

  stop(): void {
    this.stopping = this.active;
    if (this.phase === 'consent') [this.phase, this.notice] = ['idle', ''];
    this.#stop.abort();
  }
}
