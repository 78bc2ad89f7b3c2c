// Mends a draft sentence by sentence, cheapest remedy first.
// A sentence that passed keeps its words; one that cannot be mended keeps its verdict.

import type { Hit, Message } from '../../../core/ports.ts';
import { readAnswer, writeAnswer, type CitedSentence } from '../../../core/text/answer.ts';
import { opensWithPronoun, readings } from '../../../core/verify/pronouns.ts';
import { recite } from '../../../core/verify/recite.ts';
import { seek } from '../../../core/verify/seek.ts';
import {
  checkSentence,
  fails,
  preceding,
  type CheckedSentence,
  type Grounds,
} from '../../../core/verify/verdicts.ts';
import type { Job } from '../../toolkit/job.ts';
import { retryPrompt, rewritePrompt, type Numbered } from '../../toolkit/prompts.ts';
import {
  corrects,
  passagesForQuestion,
  passagesThatMatter,
  stillAnswers,
} from '../../toolkit/relevance.ts';
import { readScores } from '../../toolkit/triggers.ts';
import type { Edit } from './edits.ts';

/** The most model calls after the draft. */
const MAX_REWRITES = 4;
export const REWRITE_TOKENS = 120;
/** What a new set of several passages must score above the threshold. One passage's name and another's deed pass narrowly. */
const SET_MARGIN = 0.25;

function cited({ text, citations }: CitedSentence): CitedSentence {
  return { text, citations };
}

export class Mender {
  /** In the draft's order, until the strict setting removes some. */
  #sentences: CheckedSentence[] = [];
  #edits: Edit[] = [];
  #modelWorks = true;

  constructor(private readonly job: Job<{ edits: Edit[] }>) {}

  /** Returns the final sentences, and every edit that was tried. */
  async mend(strict: boolean): Promise<{ sentences: CheckedSentence[]; edits: Edit[] }> {
    const { recorder, ports, answer: draft } = this.job;
    const { settings } = recorder.run;
    this.#show(await recorder.stage('trigger', () => this.job.check(draft)));
    const reading = { trigger: 'nli', ...readScores(this.#sentences, ports.verifier.threshold) };
    this.job.record({ edits: [] });
    recorder.set({ rounds: [{ reading, critique: null, revision: null, kept: false }] });

    for (const [i, sentence] of this.#sentences.entries()) {
      const improvable = fails(sentence) || sentence.citations.length > 1;
      if (improvable) await recorder.stage('recite', () => this.#recite(i));
    }
    let rewrites = settings.rounds > 0 ? MAX_REWRITES : 0;
    for (const i of this.#sentences.keys()) {
      if (!fails(this.#sentences[i]!)) continue;
      const added = await recorder.stage('retrieve', () => this.#search(i));
      const worthTrying = fails(this.#sentences[i]!) && rewrites > 0 && !this.#rewriteFailed;
      if (worthTrying && (await this.#rewrite(i, added))) rewrites--;
    }
    if (rewrites > 0) await this.#retry();
    if (strict) await recorder.stage('verify', () => this.#removeFailing());
    return { sentences: this.#sentences, edits: this.#edits };
  }

  #grounds(i: number): Grounds<Hit> {
    const { recorder, ports, terms } = this.job;
    const { passages: sources, question } = recorder.run;
    return {
      sources,
      verifier: ports.verifier,
      signal: terms.signal,
      before: preceding(this.#sentences, i, question),
      setMargin: SET_MARGIN,
    };
  }

  /** With an opening pronoun spelled out. */
  #claim(i: number): string {
    return readings(this.#sentences[i]!.text, this.#grounds(i).before)[0]!;
  }

  get #passed(): CheckedSentence[] {
    return this.#sentences.filter(({ verdict }) => verdict === 'supported');
  }

  /** A model that could not correct one sentence seldom corrects the next, and each try costs half a draft. */
  get #rewriteFailed(): boolean {
    return this.#edits.some(({ action, outcome }) => action === 'rewrite' && outcome !== 'kept');
  }

  #show(sentences: CheckedSentence[]): void {
    this.#sentences = sentences;
    this.job.recorder.set({ answer: writeAnswer(sentences) });
    this.job.recorder.showVerdicts(sentences);
  }

  #note(i: number, edit: Omit<Edit, 'sentence' | 'before'>, before = this.#sentences[i]!): void {
    const { recorder } = this.job;
    const { rounds } = recorder.run;
    this.#edits = [...this.#edits, { sentence: i + 1, before: cited(before), ...edit }];
    this.job.record({ edits: this.#edits });
    recorder.set({
      rounds: rounds.map((round) => ({ ...round, kept: round.kept || edit.outcome === 'kept' })),
    });
  }

  #keep(i: number, action: Edit['action'], sentence: CheckedSentence): void {
    this.#note(i, { action, after: cited(sentence), outcome: 'kept' });
    this.#show(this.#sentences.with(i, sentence));
  }

  async #recite(i: number): Promise<void> {
    const sentence = this.#sentences[i]!;
    const better = await recite(sentence, this.#grounds(i));
    if (better !== sentence) this.#keep(i, fails(sentence) ? 'recite' : 'trim', better);
  }

  /** Returns the passages found on the sentence's subject, if none of them supports it. */
  async #search(i: number): Promise<Hit[]> {
    const { recorder, ports } = this.job;
    const { sentence, added } = await seek(this.#sentences[i]!, this.#grounds(i), ports.retriever);
    if (fails(sentence)) {
      this.#note(i, { action: 'search', after: null, outcome: 'unsupported' });
      if (sentence.verdict === 'uncited')
        this.#show(this.#sentences.with(i, { ...sentence, searched: true }));
      return added;
    }
    recorder.addPassages(added);
    this.#keep(i, 'search', sentence);
    return [];
  }

  /** Returns whether the model was called. */
  async #rewrite(i: number, found: Hit[]): Promise<boolean> {
    const { question, passages } = this.job.recorder.run;
    const [claim, alone] = [this.#claim(i), this.#passed.length === 0];
    const { verifier } = this.job.ports;
    const chosen = await passagesThatMatter(
      claim,
      question,
      [...passages, ...found],
      alone,
      verifier,
    );
    return this.#replace(i, chosen, (shown) =>
      rewritePrompt(claim, shown, alone ? question : undefined, this.job.recorder.run.settings),
    );
  }

  /** If nothing has passed, the question is put again, to take the place of the first claim. */
  async #retry(): Promise<void> {
    const { question, passages, settings } = this.job.recorder.run;
    const first = this.#sentences.findIndex(fails);
    if (first < 0 || this.#passed.length > 0) return;
    const chosen = await passagesForQuestion(question, passages, this.job.ports.verifier);
    await this.#replace(first, chosen, (shown) => retryPrompt(question, shown, settings));
  }

  async #replace(
    i: number,
    chosen: Hit[],
    prompt: (shown: Numbered[]) => Message[],
  ): Promise<boolean> {
    const { recorder } = this.job;
    const { passages, settings } = recorder.run;
    if (chosen.length === 0 || !this.#modelWorks) return false;
    const sources = [...new Set([...passages, ...chosen])];
    const shown = chosen.map((source) => ({ source, number: sources.indexOf(source) + 1 }));
    recorder.addPassages(sources.slice(passages.length));
    try {
      const { text, finish } = await this.job.write('revise', {
        messages: prompt(shown),
        maxTokens: Math.min(settings.max_tokens, REWRITE_TOKENS),
      });
      const offered = readAnswer(text, sources.length).slice(0, finish === 'stop' ? undefined : -1);
      await recorder.stage('verify', () => this.#weigh(i, offered));
      return true;
    } catch (error) {
      this.#modelWorks = recorder.giveUp(error, `rewrite sentence ${i + 1}`);
      return false;
    }
  }

  /** Keeps the first sentence offered that is supported, still answers, and spoils no other. */
  async #weigh(i: number, offered: CitedSentence[]): Promise<void> {
    const { recorder } = this.job;
    const { question } = recorder.run;
    const before = this.#claim(i);
    const rest = this.#passed.map(({ text, read_as }) => read_as ?? text);
    let refusal: Pick<Edit, 'after' | 'outcome'> | undefined;
    // An item stays one. A cell's correction is a sentence, and stands between the rows.
    const { place } = this.#sentences[i]!;
    const asItem = place?.kind === 'item' ? { ...place, from: 0 } : undefined;
    for (const { text, citations } of offered) {
      const grounds = this.#grounds(i);
      const sentence = await recite(
        await checkSentence({ text, citations, place: asItem }, grounds),
        grounds,
      );
      const after = sentence.read_as ?? sentence.text;
      let outcome: Edit['outcome'] = 'unsupported';
      if (sentence.verdict === 'supported') {
        const claims = this.#sentences.with(i, sentence);
        // A sentence that refers to a changed one means something else now.
        const rechecked = await this.job.check(claims);
        const spoils = rechecked.some((s, n) => fails(s) && !fails(claims[n]!));
        const sources = sentence.citations.map((n) => grounds.sources[n - 1]!);
        const answers =
          (await stillAnswers(
            { question, before, after, cited: sources, rest },
            grounds.verifier,
          )) &&
          (this.#sentences[i]!.mismatch !== 'figure' ||
            (await corrects(before, after, grounds.verifier)));
        if (answers && !spoils && !this.#changesSubject(i, sentence)) {
          this.#keep(i, 'rewrite', sentence);
          if (i === claims.length - 1) recorder.set({ truncated: false });
          return this.#show(rechecked);
        }
        outcome = 'beside-the-point';
      }
      refusal ??= { after: cited(sentence), outcome };
    }
    this.#note(i, { action: 'rewrite', after: null, outcome: 'unsupported', ...refusal });
  }

  /** Copied from a passage on something else, "It opened in 1974" would be said of the wrong thing. */
  #changesSubject(i: number, { text, citations }: CitedSentence): boolean {
    const { passages } = this.job.recorder.run;
    const titleOf = (n: number): string => passages[n - 1]!.title;
    const soFar = this.#sentences[i - 1]?.citations.map(titleOf) ?? [];
    return (
      opensWithPronoun(text) &&
      soFar.length > 0 &&
      !citations.some((n) => soFar.includes(titleOf(n)))
    );
  }

  async #removeFailing(): Promise<void> {
    let places = [...this.#sentences.keys()];
    while (this.#sentences.some(fails)) {
      const all = this.#sentences;
      for (const [n, sentence] of all.entries()) {
        if (!fails(sentence)) continue;
        this.#note(places[n]!, { action: 'remove', after: null, outcome: 'kept' }, sentence);
      }
      if (fails(all.at(-1)!)) this.job.recorder.set({ truncated: false });
      places = places.filter((_, n) => !fails(all[n]!));
      this.#show(await this.job.check(all.filter((sentence) => !fails(sentence))));
    }
  }
}
