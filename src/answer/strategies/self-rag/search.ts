// Self-RAG: a beam search over segments, each written from one passage and scored by reflection.

import { isProblem } from '../../../core/errors.ts';
import { readAnswer } from '../../../core/text/answer.ts';
import { count } from '../../../core/text/units.ts';
import { noRoom } from '../../toolkit/draft.ts';
import type { Job } from '../../toolkit/job.ts';
import { retrieveScore, type Gate } from '../../toolkit/odds.ts';
import { NO_ANSWER } from '../../toolkit/styles.ts';
import type { Written } from '../../toolkit/strategy.ts';
import { nativeReflector } from './native.ts';
import { promptedReflector } from './prompted.ts';
import { answerOf, ASPECTS, type Reflector } from './reflector.ts';
import type { SelfRag } from './settings.ts';
import {
  advance,
  describeShortfall,
  isUnfinished,
  segmentsOf,
  stepAfter,
  type Candidate,
  type Path,
  type SearchStep,
  type SearchTrace,
  type Segment,
} from './tree.ts';

/** With no reading, the gate errs towards evidence. */
export function decide(
  gate: Gate | null,
  inUse: boolean,
  threshold: number,
): SearchStep['decision'] {
  if (gate && inUse && gate.continue > Math.max(gate.yes, gate.no)) return 'continue';
  const score = gate && retrieveScore(gate);
  return score === null || score > threshold ? 'yes' : 'no';
}

export class BeamSearch {
  readonly #settings: SelfRag;
  readonly #reflector: Reflector;
  #tree: SearchStep[] = [];
  #segments: Segment[] = [];
  #made = 0;

  constructor(
    private readonly job: Job<SearchTrace>,
    settings: SelfRag,
  ) {
    this.#settings = settings;
    this.#reflector = (settings.critic === 'native' ? nativeReflector : promptedReflector)(job);
  }

  async run(): Promise<Written | null> {
    const { recorder, ports } = this.job;
    const settings = this.#settings;
    this.#record();
    let beam: Path[] = [[]];
    for (let depth = 0; depth < settings.max_segments; depth++) {
      const open = beam.filter((path) => depth === 0 || isUnfinished(this.#tree, path));
      if (open.length === 0) break;
      for (const path of open) await this.#expand(path);
      beam = advance(beam, this.#tree, settings);
      this.#segments = segmentsOf(this.#tree, beam[0]!, settings);
      this.#record();
      recorder.set({ answer: answerOf(beam[0]!) });
    }

    const best = beam[0]!;
    const { candidates } = this.#tree[0]!;
    if (candidates.length === 0) {
      if (recorder.run.dropped.length > 0) throw noRoom(ports.model);
      return null;
    }
    if (isUnfinished(this.#tree, best)) {
      recorder.warn(`The answer ends at the limit of ${count(settings.max_segments, 'segment')}.`);
    }
    const shortfall = describeShortfall(best, settings);
    if (shortfall) recorder.warn(shortfall);
    const refusal = candidates.some(({ text }) => text) ? NO_ANSWER : '';
    const finish = best.at(-1)?.ending === 'length' ? 'length' : 'stop';
    const draft = { text: answerOf(best) || refusal, finish } as const;
    recorder.set({ draft });
    return { ...draft, unaided: best.every(({ passage }) => passage === null) };
  }

  #record(): void {
    this.job.record({ tree: this.#tree, segments: this.#segments });
  }

  async #expand(path: Path): Promise<void> {
    const { recorder } = this.job;
    const { retrieval_threshold, max_retrievals } = this.#settings;
    const inUse = path.at(-1)?.passage ?? null;
    const gate = await recorder.stage('gate', () => this.#reflector.gate(path));
    const wanted = decide(gate, inUse !== null, retrieval_threshold);
    const retrievals = path.filter(
      (_, i) => stepAfter(this.#tree, path.slice(0, i))!.query !== null,
    );
    const limited = wanted === 'yes' && retrievals.length >= max_retrievals;
    const decision = !limited ? wanted : inUse === null ? 'no' : 'continue';
    const query = [recorder.run.question, path.at(-1)?.text].filter(Boolean).join(' ');

    const step: SearchStep = {
      after: path.at(-1)?.id ?? null,
      retrieve: gate && retrieveScore(gate),
      continue: gate && inUse !== null ? gate.continue : null,
      decision,
      ...(limited && { limited }),
      query: decision === 'yes' ? query : null,
      candidates: [],
    };
    const { candidates } = step;
    const before = this.#tree;
    const show = (): void => {
      this.#tree = [...before, { ...step, candidates: [...candidates] }];
      this.#record();
    };
    show();

    const passages =
      decision === 'yes' ? await this.#retrieve(query) : [decision === 'no' ? null : inUse];
    for (const passage of passages) {
      const written = await this.#write(path, decision, passage);
      if (written) candidates.push(written);
      show();
    }
    // One aspect at a time, so that a model that keeps its last prompt rereads no instructions.
    for (const aspect of ASPECTS) {
      for (const [i, candidate] of candidates.entries()) {
        if (candidate.ending === 'declined') continue;
        const score = await recorder.stage('reflect', () => this.#rate(aspect, candidate, path));
        candidates[i] = { ...candidate, [aspect]: score };
        show();
      }
    }
  }

  /** Passages whose numbers are returned fit the model, each by itself. */
  async #retrieve(query: string): Promise<number[]> {
    const { recorder } = this.job;
    const hits = await this.job.search(query, recorder.run.settings.k);
    const fitting = [];
    for (const hit of hits) {
      if (await this.#reflector.fits(hit)) fitting.push(hit);
      else recorder.drop(hit);
    }
    return this.job.number(fitting).map(({ number }) => number);
  }

  async #write(
    path: Path,
    decision: SearchStep['decision'],
    passage: number | null,
  ): Promise<Candidate | undefined> {
    const { recorder, terms } = this.job;
    try {
      const written = await recorder.stage('segment', () =>
        this.#reflector.write({ id: this.#made + 1, path, decision, passage }),
      );
      terms.signal?.throwIfAborted();
      this.#made++;
      return written;
    } catch (error) {
      if (!isProblem(error, 'context') || (passage === null && path.length === 0)) throw error;
      if (passage !== null && path.length === 0) recorder.drop(recorder.run.passages[passage - 1]!);
      else recorder.warn('There was no room left in the model’s context for some candidates.');
    }
  }

  async #rate(
    aspect: (typeof ASPECTS)[number],
    candidate: Candidate,
    path: Path,
  ): Promise<number | null> {
    const { passage, text } = candidate;
    if (aspect !== 'utility' && passage === null) return null;
    if (aspect !== 'support' || this.#settings.support_by === 'critic')
      return this.#reflector.rate(aspect, candidate, path);
    const said = path.map(({ text }) => ({ text, citations: [] }));
    const own = readAnswer(text, 0).map((sentence) => ({ ...sentence, citations: [passage!] }));
    const checked = await this.job.check([...said, ...own]);
    const claims = checked.slice(said.length).filter(({ verdict }) => verdict !== 'no-claim');
    return claims.length > 0 ? Math.min(...claims.map(({ support }) => support)) : null;
  }
}
