// What is to be checked, and against what. Every change is kept at once.

import type { Opening } from '../../../workers/check.ts';
import type { ReadOptions } from '../../core/documents/reading.ts';
import { messageOf } from '../../core/errors.ts';
import { queue } from '../../core/waiting.ts';
import type { Inputs } from '../../library/checks.ts';
import {
  EMPTY_INPUTS,
  readForm,
  writeForm,
  type KeptForm,
} from '../../platform/browser/check-form.ts';
import { checkStore } from '../../platform/browser/check-store.ts';
import { leavingWarning } from '../../platform/browser/leaving.ts';
import { proxy } from '../../platform/browser/rpc.ts';
import { SITE_FOLDER } from '../session/addresses.ts';
import type { Session } from '../session/session.ts';
import type { Picked } from '../shared/dropped.ts';
import { CheckConnection } from './worker.ts';

const MAX_FILES = 200;

const warnOfLeaving = leavingWarning();

export class Form {
  #kept: KeptForm = $state.raw(readForm());
  /** What is being read, in words. */
  reading: string = $state('');
  /** Why some files were not taken. */
  problems: string[] = $state.raw([]);
  readonly #inTurn = queue();
  readonly #connection: CheckConnection;
  #stop = new AbortController();

  constructor(session: Session) {
    this.#connection = session.stateOf(CheckConnection);
  }

  get inputs(): Inputs {
    return this.#kept.inputs;
  }

  /** The id of the check that is on show. */
  get shown(): string | undefined {
    return this.#kept.shown;
  }

  set shown(shown: string | undefined) {
    this.#keep({ ...this.#kept, shown });
  }

  get isEmpty(): boolean {
    const { draft, pasted, files } = this.inputs;
    return !draft.markdown && !pasted && files.length === 0;
  }

  change(changes: Partial<Inputs>): void {
    this.#keep({ ...this.#kept, inputs: { ...this.inputs, ...changes } });
  }

  #keep(kept: KeptForm): void {
    this.#kept = kept;
    const isStored = writeForm(kept);
    warnOfLeaving(!isStored && !this.isEmpty);
  }

  /** Typed over, it is no longer the file that it came from. */
  type(markdown: string): void {
    this.change({ draft: { markdown } });
  }

  clear(): void {
    this.stopReading();
    this.problems = [];
    this.change({ ...EMPTY_INPUTS, against: this.inputs.against });
    this.#sweep();
  }

  /** Resolves once all that has been dropped or pasted is in. */
  settled(): Promise<void> {
    return this.#inTurn(() => Promise.resolve());
  }

  stopReading(): void {
    this.#stop.abort();
    this.#stop = new AbortController();
    if (this.reading) this.#connection.end();
  }

  #read(
    { name, file }: Picked,
    read: (opening: Opening, onProgress: ReadOptions['onProgress']) => Promise<void>,
  ): Promise<void> {
    const { signal } = this.#stop;
    return this.#inTurn(async () => {
      if (signal.aborted) return;
      let isOver = false;
      this.reading = `Reading ${name}…`;
      const onProgress: ReadOptions['onProgress'] = (done, total, recognising) => {
        if (!isOver)
          this.reading = `${recognising ? 'Recognising the text of' : 'Reading'} ${name}: page ${done} of ${total}`;
      };
      await read({ name, file, site: SITE_FOLDER }, proxy(onProgress)).catch((error: unknown) => {
        if (!signal.aborted) this.problems = [...this.problems, messageOf(error)];
      });
      [isOver, this.reading] = [true, ''];
    });
  }

  openReport(picked: Picked): Promise<void> {
    this.problems = [];
    return this.#read(picked, async (...given) =>
      this.change({ draft: await this.#connection.worker.call((api) => api.readReport(...given)) }),
    );
  }

  /** A file takes the place of any earlier one with its name. */
  addSources(files: readonly Picked[]): void {
    this.problems = [];
    this.change({ against: 'own' });
    if (this.inputs.files.length + files.length > MAX_FILES)
      return void (this.problems = [
        `A check takes up to ${MAX_FILES} files. Make a collection of them in the Library, and choose that.`,
      ]);
    for (const picked of files)
      void this.#read(picked, async (...given) => {
        const file = await this.#connection.worker.call((api) => api.readSource(...given));
        const { files: earlier } = this.inputs;
        const at = earlier.findIndex(({ name }) => name === file.name);
        this.change({ files: at < 0 ? [...earlier, file] : earlier.with(at, file) });
      });
  }

  removeSource(name: string): void {
    this.change({ files: this.inputs.files.filter((file) => file.name !== name) });
    this.#sweep();
  }

  #sweep(): void {
    this.#inTurn(() => checkStore.sweep(this.inputs.files)).catch(() => undefined);
  }

  /** Rich text becomes Markdown, which `insert` puts in its place. If that fails, the plain text does. */
  pasteRich(html: string, plain: string, insert: (text: string) => string): Promise<void> {
    return this.#inTurn(async () => {
      const markdown = await this.#connection.worker
        .call((api) => api.markdownOfHtml(html))
        .catch(() => '');
      this.type(insert(markdown || plain));
    });
  }
}
