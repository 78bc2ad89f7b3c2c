// Holds the attributor: a tokenizer, a few graphs, and while it works one layer of the model.

import type { Attribution, AttributionRequest, Attributor, Headway } from '../src/core/ports.ts';
import type { AttributorPlan } from '../src/models/browser/attributor.ts';
import type { OnProgress } from '../src/models/download.ts';
import { expose } from '../src/platform/browser/rpc.ts';

let attributor: Attributor;
let running = new AbortController();

const api = {
  async load(plan: AttributorPlan, onProgress: OnProgress): Promise<string> {
    const { loadAttributor } = await import('../src/models/browser/attributor.ts');
    attributor = await loadAttributor(plan, onProgress);
    return attributor.id;
  },

  estimate: (request: AttributionRequest): Promise<number> => attributor.estimate(request),

  attribute: (
    request: AttributionRequest,
    onProgress: (headway: Headway) => void,
  ): Promise<Attribution> => attributor.attribute(request, { onProgress, signal: running.signal }),

  stop(): void {
    running.abort();
    running = new AbortController();
  },
};

export type AttributeApi = typeof api;
expose(api);
