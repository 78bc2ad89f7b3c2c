// What has been removed from the Library during this visit, and how to put each back. It is held in
// memory, so that removing something really does free the browser's storage.

import { messageOf } from '../../core/errors.ts';
import type { Session } from '../session/session.ts';

export interface Removal {
  /** What happened, as a sentence. */
  message: string;
  undo(): Promise<unknown>;
}

export class Removals {
  /** Newest last. */
  done: Removal[] = $state.raw([]);
  problem: string = $state('');

  constructor(private readonly session: Session) {}

  /** `remove` resolves to nothing if there was nothing to remove. */
  async attempt(remove: () => Promise<Removal | undefined>): Promise<void> {
    this.problem = '';
    try {
      const removal = await remove();
      if (removal) this.done = [...this.done, removal];
    } catch (error) {
      this.problem = messageOf(error);
    }
    await this.session.library.refresh();
  }

  /** One that cannot be put back, as on a full disk, stays on offer. */
  undo(removal: Removal): Promise<void> {
    return this.attempt(async () => {
      await removal.undo();
      this.done = this.done.filter((other) => other !== removal);
      return undefined;
    });
  }

  close(): void {
    [this.done, this.problem] = [[], ''];
  }
}
