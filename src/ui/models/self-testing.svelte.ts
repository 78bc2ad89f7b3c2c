// The self-test's state, and its report. It goes on while the visitor is in another place.

import { version } from '../../../package.json';
import { parseAddress } from '../../core/text/address.ts';
import type { Device } from '../../models/gpu.ts';
import { selfTest, type Outcome } from '../../models/self-test.ts';
import { ModelJob } from '../session/job.svelte.ts';
import type { LoadedPorts } from '../session/loaded.svelte.ts';
import type { Session } from '../session/session.ts';

function describe(device: Device): string[] {
  const { memoryGB } = device;
  return [
    `Citeloop ${version}, ${new Date().toISOString()}`,
    `Browser: ${navigator.userAgent}`,
    `Cores: ${navigator.hardwareConcurrency}. Memory: ${memoryGB ? `${memoryGB} GB or more` : 'not told'}.`,
    `Secure: ${isSecureContext}. Isolated: ${Boolean(globalThis.crossOriginIsolated)}.`,
    `GPU: ${device.gpu ? JSON.stringify(device.gpu) : device.why}`,
  ];
}

export class SelfTesting {
  outcomes: Outcome[] = $state.raw([]);
  attributes: boolean = $state(true);
  #models: string[] = $state.raw([]);
  readonly job: ModelJob;

  constructor(private readonly session: Session) {
    const { inventory, loaded } = session;
    const canAttribute = (): boolean => !inventory.obstacle(inventory.openModel(inventory.chat));
    this.job = new ModelJob(session, {
      needs: () => [inventory.forAnswers(this.attributes && canAttribute())],
      fallBack: (error) => loaded.writer.fallBack(error),
    });
  }

  start(): void {
    [this.outcomes, this.#models] = [[], []];
    void this.job.start(async (ports, signal) => {
      [this.outcomes, this.#models] = [[], this.#chosen()];
      for await (const outcome of selfTest({
        ...(ports as Required<LoadedPorts>),
        signal,
      }))
        this.outcomes = [...this.outcomes, outcome];
    });
  }

  #chosen(): string[] {
    const { inventory } = this.session;
    const local = this.job.models.map((model) => `${model.id} (${inventory.variant(model)})`);
    return inventory.chat ? local : ['an endpoint', ...local];
  }

  /** Empty until there is something to tell. It leaves out the endpoint's address. */
  get report(): string {
    const { failure, active } = this.job;
    if (active || (this.outcomes.length === 0 && !failure)) return '';
    const text = [
      ...describe(this.session.inventory.device),
      `Models: ${(failure ? this.#chosen() : this.#models).join(', ')}`,
      '',
      ...this.outcomes.map(
        ({ name, passed, detail }) => `${name} ${passed ? 'passed' : 'FAILED'}. ${detail}`,
      ),
      ...(failure ? [`The test could not go on. ${failure.message}`] : []),
    ].join('\n');
    const address = parseAddress(this.session.preferences.saved.endpoint.url);
    return address ? text.replaceAll(address.host, 'ENDPOINT') : text;
  }
}
