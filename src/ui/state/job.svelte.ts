// Work that needs the models: it asks before downloading, can be stopped, and explains a failure.

import { messageOf, Problem } from '../../core/errors.ts';
import type { Model } from '../../models/catalogue.ts';
import { noteWritingOver } from './crash.ts';
import { device } from './device.svelte.ts';
import { engine, type Needs } from './engine.svelte.ts';

type Work<Loaded> = (loaded: Loaded, signal: AbortSignal) => Promise<void>;

export class Job<Loaded> {
  phase: 'idle' | 'checking' | 'consent' | 'loading' | 'running' = $state('idle');
  /** The downloads that the visitor is asked to agree to, and then watches. */
  downloads: Model[] = $state.raw([]);
  /** How much more the browser says it will store. Some say less than they will, so it bars nothing. */
  freeBytes: number = $state(Infinity);
  failure: Problem | null = $state.raw(null);
  /** What failed, and what has taken its place. */
  notice: string = $state('');
  stopping: boolean = $state(false);

  #work?: Work<Loaded>;
  #stop = new AbortController();

  /** `afresh` starts the work, when it is to be retried after a reload. */
  constructor(
    readonly needs: Needs<Loaded>,
    private readonly afresh?: () => void,
  ) {}

  get active(): boolean {
    return this.phase !== 'idle' && this.phase !== 'consent';
  }

  start(work: Work<Loaded>): Promise<void> {
    if (!engine.busy) this.notice = '';
    return this.#run(work);
  }

  /** `agreed` are the downloads that the visitor has just seen and accepted. */
  async #run(work: Work<Loaded>, agreed: readonly Model[] = []): Promise<void> {
    if (engine.busy) return;
    engine.busy = true;
    this.#work = work;
    this.#stop = new AbortController();
    const { signal } = this.#stop;
    this.failure = device.gaveOut = null;
    this.phase = 'checking';
    let notice: string | undefined;
    let next: 'idle' | 'consent' = 'idle';
    try {
      this.downloads = await this.needs.missing();
      signal.throwIfAborted();
      if (this.downloads.some((model) => !agreed.includes(model))) {
        const { quota = Infinity, usage = 0 } =
          (await navigator.storage?.estimate().catch(() => null)) ?? {};
        this.freeBytes = quota - usage;
        next = 'consent';
        return;
      }
      this.phase = 'loading';
      const loaded = await this.needs.load(signal);
      this.phase = 'running';
      await work(loaded, signal);
    } catch (error) {
      if (signal.aborted) return;
      engine.recover(error);
      notice = this.needs.fallBack?.(error);
      if (!notice)
        this.failure =
          error instanceof Problem
            ? error
            : new Problem('device', `Something went wrong (${messageOf(error)}). Try again.`);
    } finally {
      this.phase = next;
      this.stopping = engine.busy = false;
      noteWritingOver();
    }
    if (!notice) return;
    this.notice = notice;
    await this.#run(work);
  }

  agree(): void {
    // Or the browser may clear the models whenever the disk runs low.
    void navigator.storage?.persist?.();
    if (this.#work) void this.#run(this.#work, this.downloads);
  }

  /** Runs the last work again, with the models chosen now. */
  retry(): void {
    if (this.#work) void this.start(this.#work);
    else this.afresh?.();
  }

  stop(): void {
    this.stopping = this.active;
    if (this.phase === 'consent') [this.phase, this.notice] = ['idle', ''];
    this.#stop.abort();
  }
}
