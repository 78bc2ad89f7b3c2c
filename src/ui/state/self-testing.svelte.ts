// The self-test's state, and its report. It goes on while the visitor is in another place.

import { version } from '../../../package.json';
import { parseAddress } from '../../core/text/address.ts';
import { selfTest, type Outcome } from '../../models/self-test.ts';
import { engine } from './engine.svelte.ts';
import { inventory } from './inventory.svelte.ts';
import { Job } from './job.svelte.ts';
import { choices } from './preferences.svelte.ts';

function device(): string[] {
  const { memoryGB } = inventory.device;
  return [
    `Citeloop ${version}, ${new Date().toISOString()}`,
    `Browser: ${navigator.userAgent}`,
    `Cores: ${navigator.hardwareConcurrency}. Memory: ${memoryGB ? `${memoryGB} GB or more` : 'not told'}.`,
    `Secure: ${isSecureContext}. Isolated: ${Boolean(globalThis.crossOriginIsolated)}.`,
    `GPU: ${inventory.device.gpu ? JSON.stringify(inventory.device.gpu) : inventory.device.why}`,
  ];
}

class SelfTesting {
  outcomes: Outcome[] = $state.raw([]);
  attributes: boolean = $state(true);
  #models: string[] = $state.raw([]);
  readonly job = new Job(
    engine.forAnswers(() => ({
      attributes: this.attributes && !inventory.obstacle(inventory.openModel(inventory.chat)),
    })),
  );

  start(): void {
    [this.outcomes, this.#models] = [[], []];
    void this.job.start(async (ports, signal) => {
      [this.outcomes, this.#models] = [[], this.#chosen()];
      for await (const outcome of selfTest({ ...ports, signal }))
        this.outcomes = [...this.outcomes, outcome];
    });
  }

  #chosen(): string[] {
    const local = this.job.needs
      .models()
      .map((model) => `${model.id} (${inventory.variant(model)})`);
    return inventory.chat ? local : ['an endpoint', ...local];
  }

  /** Empty until there is something to tell. It leaves out the endpoint's address. */
  get report(): string {
    const { failure, active } = this.job;
    if (active || (this.outcomes.length === 0 && !failure)) return '';
    const text = [
      ...device(),
      `Models: ${(failure ? this.#chosen() : this.#models).join(', ')}`,
      '',
      ...this.outcomes.map(
        ({ name, passed, detail }) => `${name} ${passed ? 'passed' : 'FAILED'}. ${detail}`,
      ),
      ...(failure ? [`The test could not go on. ${failure.message}`] : []),
    ].join('\n');
    const address = parseAddress(choices.saved.endpoint.url);
    return address ? text.replaceAll(address.host, 'ENDPOINT') : text;
  }
}

export const selfTesting = new SelfTesting();
