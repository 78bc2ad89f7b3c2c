// Runs the loaded models through a few checks with known outcomes.

import type { LanguageModel, Verifier } from '../ports.ts';
import { checkKnownPairs } from '../verify/guards.ts';

export interface Outcome {
  name: string;
  passed: boolean;
  detail: string;
}

const STOP_AFTER = 3;

export async function* selfTest(
  model: LanguageModel,
  verifier: Verifier,
  signal: AbortSignal,
): AsyncGenerator<Outcome> {
  const request = {
    messages: [{ role: 'user' as const, content: 'List the seven days of the week.' }],
    maxTokens: 48,
    temperature: 0,
    seed: 0,
  };

  // Stop goes first, so that the next check also shows that the model survives it.
  const stop = new AbortController();
  let pieces = 0;
  const stopped = await model.generate(request, {
    signal: AbortSignal.any([signal, stop.signal]),
    onText: () => void (++pieces === STOP_AFTER && stop.abort()),
  });
  signal.throwIfAborted();
  const halted = stopped.finish === 'aborted';
  yield {
    name: 'Stop',
    passed: halted,
    detail: halted ? 'The model stopped when told to.' : 'The reply ended before Stop took effect.',
  };

  let text = '';
  let firstAt = 0;
  const { completionTokens } = await model.generate(request, {
    signal,
    onText(piece) {
      firstAt ||= performance.now();
      text += piece;
    },
  });
  signal.throwIfAborted();
  const rate = (1000 * (completionTokens - 1)) / (performance.now() - firstAt);
  const right = /monday/i.test(text) && /tuesday/i.test(text);
  yield {
    name: 'Writing',
    passed: right,
    detail: right
      ? `${model.id} on ${model.runtime} wrote ${rate.toFixed(1)} tokens a second.`
      : `Asked for the days of the week, ${model.id} wrote: ${text}`,
  };

  await checkKnownPairs(verifier);
  yield {
    name: 'Checking',
    passed: true,
    detail: `${verifier.id} judged the known sentences rightly.`,
  };
}
