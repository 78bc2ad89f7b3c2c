// A Run as the page shows it.

import type { StrategyName } from '../../answer/registry.ts';
import type { Run } from '../../answer/run.ts';
import type { Weights } from '../../answer/strategies/self-rag/settings.ts';
import type { Snapshot } from '../../answer/toolkit/recorder.ts';
import type { ChatModel } from '../../models/catalogue.ts';

export interface ShownRun extends Snapshot<Run> {
  done: boolean;
  /** Null for an endpoint. Absent from an answer that was not written during this visit. */
  writer?: ChatModel | null;
  /** Why it could not be kept among the past answers. */
  unsaved?: string;
}

/** What can be done with an answer of this visit. */
export interface LiveActions {
  askAsTyped(): void;
  askAgain(run: Run, weights: Weights): void;
  /** Absent for an answer that is itself a comparison. */
  compare?(strategy: StrategyName): void;
}

export function finished(run: Run): ShownRun {
  return { run, stage: 'verify', text: '', done: true };
}
