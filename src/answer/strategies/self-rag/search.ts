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
  eligible,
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
    this.#reflector = (settings.critic === 'native' ? nativeReflector : promptedReflector)(
      job,
      settings,
    );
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
      for (const [i, path] of beam.entries()) beam[i] = await this.#reopened(path);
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

  /** One passage's reply may end before the question is answered. The path is then opened again. */
  async #reopened(path: Path): Promise<Path> {
    const last = path.at(-1);
    if (last?.ending !== 'end' || last.passage === null || !this.#reflector.lacks) return path;
    if (!(await this.job.recorder.stage('gate', () => this.#reflector.lacks!(path)))) return path;
    const open: Candidate = { ...last, ending: 'open', reopened: true };
    this.#tree = this.#tree.map((step) => ({
      ...step,
      candidates: step.candidates.map((one) => (one.id === open.id ? open : one)),
    }));
    return path.with(-1, open);
  }

  /** What the gate asks for, within the limit on searches. */
  #decide(path: Path, gate: Gate | null): Pick<SearchStep, 'decision' | 'limited'> {
    const { retrieval_threshold, max_retrievals, critic } = this.#settings;
    const last = path.at(-1);
    const inUse = (last?.passage ?? null) !== null;
    const wanted = decide(gate, inUse, retrieval_threshold);
    const retrievals = path.filter(
      (_, i) => stepAfter(this.#tree, path.slice(0, i))!.query !== null,
    );
    if (wanted === 'yes' && retrievals.length >= max_retrievals)
      return { decision: inUse ? 'continue' : 'no', limited: true };
    // The rest of a reply that is already written needs no search, and is not from memory either.
    const isWritten = critic === 'prompted' && inUse && !last!.reopened;
    return { decision: wanted === 'no' && isWritten ? 'continue' : wanted };
  }

  async #expand(path: Path): Promise<void> {
    const { recorder } = this.job;
    const [last, before] = [path.at(-1), this.#tree];
    const inUse = last?.passage ?? null;
    const gate = await recorder.stage('gate', () => this.#reflector.gate(path));
    let step: SearchStep = {
      after: last?.id ?? null,
      retrieve: gate && retrieveScore(gate),
      continue: gate && inUse !== null ? gate.continue : null,
      ...this.#decide(path, gate),
      query: null,
      candidates: [],
    };
    const change = (fields: Partial<SearchStep>): void => {
      this.#tree = [...before, (step = { ...step, ...fields })];
      this.#record();
    };
    const take = async (): Promise<void> => {
      const query = [recorder.run.question, last?.text].filter(Boolean).join(' ');
      change({ query: step.decision === 'yes' ? query : null, candidates: [] });
      // With no search left, the rest of the question may still be in a passage at hand.
      const atHand = step.limited && last?.reopened && recorder.run.passages.map((_, i) => i + 1);
      const passages =
        step.decision === 'yes'
          ? await this.#retrieve(query)
          : atHand || [step.decision === 'no' ? null : inUse];
      await this.#candidates(path, step.decision, passages, (candidates) => change({ candidates }));
    };
    // A reply that had ended goes on only from a passage.
    if (last?.reopened && step.decision === 'no') return change({});
    await take();

    // The passage in use had nothing more after all, so the choice is between a search and the end.
    const isSpent = eligible(step.candidates, this.#settings, last).length === 0;
    if (!last?.reopened || step.decision !== 'continue' || step.limited || !isSpent) return;
    const second = this.#decide(path, gate && { ...gate, continue: 0 });
    if (second.decision === 'no') return;
    change(second);
    await take();
  }

  /** Writes one from each passage and rates it. `show` gets them all after each change. */
  async #candidates(
    path: Path,
    decision: SearchStep['decision'],
    passages: readonly (number | null)[],
    show: (candidates: Candidate[]) => void,
  ): Promise<void> {
    const { recorder } = this.job;
    const candidates: Candidate[] = [];
    for (const passage of passages) {
      const written = await this.#write(path, decision, passage);
      if (written) candidates.push(written);
      show([...candidates]);
    }
    // One aspect at a time, so that a model that keeps its last prompt rereads no instructions.
    for (const aspect of ASPECTS) {
      for (const [i, candidate] of candidates.entries()) {
        if (candidate.ending === 'declined') continue;
        const score = await recorder.stage('reflect', () => this.#rate(aspect, candidate, path));
        candidates[i] = { ...candidate, [aspect]: score };
        show([...candidates]);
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
