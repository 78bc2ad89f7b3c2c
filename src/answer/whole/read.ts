// Answers from whole files: the model reads them part by part, and each sentence is checked against its part.

import { isProblem } from '../../core/errors.ts';
import type { Hit } from '../../core/ports.ts';
import { readAnswer, writeAnswer } from '../../core/text/answer.ts';
import { count } from '../../core/text/units.ts';
import { overlap } from '../../core/text/words.ts';
import { premise } from '../../core/verify/evidence.ts';
import { recite } from '../../core/verify/recite.ts';
import { checkSentence, preceding } from '../../core/verify/verdicts.ts';
import { fitPassages } from '../toolkit/draft.ts';
import type { Job } from '../toolkit/job.ts';
import { draftPrompt } from '../toolkit/prompts.ts';
import { defineStrategy, type Strategy, type Written } from '../toolkit/strategy.ts';
import { NO_ANSWER } from '../toolkit/styles.ts';
import {
  inDocumentOrder,
  isRepeat,
  keySentence,
  MAX_ITEMS,
  renumbered,
  summaryOf,
  themesOf,
  type Note,
} from './notes.ts';
import { wishOf, type Wish } from './wish.ts';

/** A short document is still read in this many parts, or its summary would be of one passage. */
const MIN_PARTS = 4;
const SUMMARY_TOKENS = 160;

function questionFor({ kind, topic }: Wish, part: readonly Hit[], isStrong: boolean): string {
  if (kind === 'list') return `Which ${topic || 'things'} do the passages give? Name each one.`;
  if (isStrong)
    return `In up to three sentences, what are the main points${topic && ` on ${topic}`}?`;
  return `Tell me about ${topic || part[0]!.title.split(': ').at(-1) || 'this'}.`;
}

class Reading {
  #notes: Note[] = [];
  #read = 0;
  #unconfirmed = 0;
  readonly #themes: Map<string, number>;
  readonly #wish: Wish;

  constructor(
    private readonly job: Job,
    private readonly files: string[],
    private readonly passages: Hit[],
  ) {
    this.#themes = themesOf(passages);
    this.#wish = wishOf(job.question, files)!;
  }

  /** Those with the topic's words come first, so that Stop loses least. No part spans two files. */
  #parts(): Hit[][] {
    const size = Math.min(
      this.job.recorder.run.settings.k,
      Math.ceil(this.passages.length / MIN_PARTS),
    );
    const parts: Hit[][] = [];
    for (const passage of this.passages) {
      const last = parts.at(-1);
      if (last && last.length < size && last[0]!.source === passage.source) last.push(passage);
      else parts.push([passage]);
    }
    const fit = new Map(
      parts.map((part) => [part, overlap(this.#wish.topic, part.map(premise).join(' '))]),
    );
    return parts.sort((a, b) => fit.get(b)! - fit.get(a)!);
  }

  /** A small model answers from any passage, whatever it was asked. */
  async #isOnTopic({ text, citations }: Note, part: readonly Hit[]): Promise<boolean> {
    const [{ topic }, { model, verifier }] = [this.#wish, this.job.ports];
    if (!topic || model.strong) return true;
    const titles = citations.map((n) => part[n - 1]!.title.split(': ').at(-1)).join(' ');
    if (overlap(topic, `${text} ${titles}`) >= 0.5) return true;
    return ((await verifier.heads?.answers(`What are the ${topic}?`, text)) ?? 0) >= 0.5;
  }

  async #takeNotes(reply: string, part: Hit[]): Promise<void> {
    const { ports, terms } = this.job;
    const written = readAnswer(reply, part.length);
    for (const [i, sentence] of written.entries()) {
      const grounds = {
        sources: part,
        verifier: ports.verifier,
        signal: terms.signal,
        before: preceding(written, i),
      };
      const { read_as, ...checked } = await recite(await checkSentence(sentence, grounds), grounds);
      // It will stand among other sentences than it was written with.
      const note = { ...checked, text: read_as ?? checked.text, place: undefined };
      if (note.verdict === 'no-claim' || isRepeat(note, this.#notes, this.#wish.kind)) continue;
      if (!(await this.#isOnTopic(note, part))) continue;
      if (note.verdict !== 'supported') this.#unconfirmed++;
      else this.#notes.push(renumbered(note, (n) => this.passages.indexOf(part[n - 1]!) + 1));
    }
  }

  /** Returns those of its passages that are still to be read, for lack of room or of reply. */
  async #readPart(part: Hit[]): Promise<Hit[][]> {
    const { recorder, ports } = this.job;
    const { settings } = recorder.run;
    const { style, max_tokens } = settings;
    const question = questionFor(this.#wish, part, style === 'full');
    const maxTokens =
      this.#wish.kind === 'list' ? max_tokens : Math.min(max_tokens, SUMMARY_TOKENS);
    const halves = [part.slice(0, part.length >> 1), part.slice(part.length >> 1)];
    // The prompt puts the first passage last.
    const shown = part.toReversed();
    const fits =
      (await fitPassages(question, shown, ports.model, maxTokens, settings)).length === part.length;
    const reply =
      fits &&
      (await this.job
        .write('draft', { messages: draftPrompt(question, shown, settings), maxTokens })
        .catch((error: unknown) => (isProblem(error, 'context') ? false : Promise.reject(error))));
    const isCut = reply && reply.finish === 'length';
    if ((!reply || (isCut && this.#wish.kind === 'list' && style === 'full')) && part.length > 1)
      return halves;
    if (!reply) recorder.drop(part[0]!);
    else {
      const whole = isCut
        ? writeAnswer(readAnswer(reply.text, part.length).slice(0, -1))
        : reply.text;
      const { length } = this.#notes;
      await recorder.stage('verify', async () => {
        await this.#takeNotes(whole, shown);
        // A part on which the model wrote nothing that holds speaks for itself in a summary.
        if (this.#notes.length === length && this.#wish.kind === 'summary' && !this.#wish.topic)
          await this.#takeNotes(writeAnswer(keySentence(shown, this.#themes)), shown);
      });
      this.#read += part.length;
    }
    return [];
  }

  /** Makes the answer so far the Run's own, so that Stop leaves one that has been checked. */
  #show(): void {
    const { job, files, passages } = this;
    const isList = this.#wish.kind === 'list';
    const chosen = isList
      ? inDocumentOrder(this.#notes).slice(0, MAX_ITEMS)
      : summaryOf(this.#notes, this.#themes);
    const cited = [...new Set(chosen.flatMap(({ citations }) => citations))];
    const sentences = chosen.map((note) => ({
      ...renumbered(note, (n) => cited.indexOf(n) + 1),
      ...(isList && { place: { kind: 'item', from: 0, depth: 0 } as const }),
    }));
    const warnings = [
      this.#unconfirmed > 0 &&
        `${count(this.#unconfirmed, 'sentence')} could not be confirmed, and ${this.#unconfirmed > 1 ? 'were' : 'was'} left out.`,
      isList &&
        this.#notes.length > MAX_ITEMS &&
        `Only the first ${MAX_ITEMS} of ${count(this.#notes.length, 'item')} are shown.`,
      isList &&
        job.recorder.run.settings.style !== 'full' &&
        'A small model passes over some items, so this list may be incomplete.',
    ];
    job.recorder.set({
      passages: cited.map((n) => passages[n - 1]!),
      answer: writeAnswer(sentences),
      sentences,
      reading: { files, read: this.#read, passages: passages.length },
      warnings: warnings.filter((warning) => warning !== false),
    });
    job.recorder.showVerdicts(sentences);
  }

  async run(): Promise<Written> {
    const { recorder } = this.job;
    const parts = this.#parts();
    this.#show();
    try {
      for (let part; (part = parts.shift());) {
        parts.unshift(...(await this.#readPart(part)));
        this.#show();
      }
    } catch (error) {
      if (this.#read === 0) throw error;
      recorder.giveUp(error, 'read on');
    }
    return { text: recorder.run.answer || NO_ANSWER, finish: 'stop', unaided: true };
  }
}

/** It is not listed: the question chooses it, in place of any other. */
export function readingOf(files: string[]): Strategy {
  return defineStrategy({
    name: 'whole-document',
    summary: 'Read whole files, part by part',
    async run(job) {
      const passages = await job.ports.retriever.read!(files);
      return new Reading(
        job,
        files,
        passages.map((passage) => ({ ...passage, score: 0 })),
      ).run();
    },
  });
}
