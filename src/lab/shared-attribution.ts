// Attribution can take minutes, so each answer's is worked out once for all the conditions that read it.

import type { BaseRun } from '../answer/toolkit/record.ts';
import type { Attribution, Attributor } from '../core/ports.ts';
import { mixSeed } from '../core/random.ts';
import type { Once } from './runner.ts';

/** A trigger reads only the passages' scores. */
function withoutWords(found: Attribution): Attribution {
  return { ...found, words: [], sentences: found.sentences.map((one) => ({ ...one, words: [] })) };
}

/** For one Run. `saved` is the time that it was spared, which it must still be charged, as for its draft. */
export function sharing(
  attributor: Attributor,
  once: Once,
): { attributor: Attributor; saved: BaseRun['timings'] } {
  const saved: BaseRun['timings'] = [];
  const attribute: Attributor['attribute'] = async (request, hooks) => {
    let isNew = false;
    const key = `attribution ${[1, 2].map((salt) => mixSeed(salt, JSON.stringify(request))).join(' ')}`;
    const { attribution, ms } = await once(key, async () => {
      const start = performance.now();
      const found = withoutWords(await attributor.attribute(request, hooks));
      isNew = true;
      return { attribution: found, ms: Math.round(performance.now() - start) };
    });
    if (!isNew) saved.push({ stage: 'trigger', ms });
    return attribution;
  };
  const { id, standIn } = attributor;
  const estimate: Attributor['estimate'] = (request) => attributor.estimate(request);
  return { attributor: { id, standIn, estimate, attribute }, saved };
}
