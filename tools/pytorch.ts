// Has PyTorch and lxt explain a sequence, for the benchmarks that compare with them.

import { execFileSync } from 'node:child_process';
import path from 'node:path';
import type { Sequence } from '../src/attribution/engine/passes.ts';
import { messageOf, Problem } from '../src/core/errors.ts';
import type { Flag } from '../src/terminal/arguments.ts';

export const PYTHON_FLAG: Flag = {
  value: 'FILE',
  help: 'A Python with the packages that tools/reference_attribution.py names (python3)',
};

export interface Reference {
  sentences: Record<'logits' | 'logProbabilities' | 'sum' | 'energy', number[]>[];
  ms: number;
}

export function pytorch(
  directory: string,
  method: string,
  { tokens, sentences }: Sequence,
  python = 'python3',
): Reference {
  const script = path.join(import.meta.dirname, 'reference_attribution.py');
  const input = JSON.stringify({ tokens, sentences });
  try {
    const options = { input, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1e9 } as const;
    return JSON.parse(execFileSync(python, [script, directory, method], options)) as Reference;
  } catch (error) {
    const cause = messageOf(error).trim().split('\n').at(-1);
    throw new Problem(
      'input',
      `PyTorch did not run (${cause}). The top of ${script} says what it needs.`,
    );
  }
}
