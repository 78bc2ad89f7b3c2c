// Runs the loaded models through a few checks with known outcomes.

import { promptedCritic, weighWith } from '../answer/toolkit/critic.ts';
import { draftPrompt } from '../answer/toolkit/prompts.ts';
import { isProblem, messageOf } from '../core/errors.ts';
import type { Attributor, GenerationRequest, Verifier } from '../core/ports.ts';
import { wholeReply, type WholeReply } from '../core/reply.ts';
import { readAnswer } from '../core/text/answer.ts';
import { formatDuration } from '../core/text/units.ts';
import { checkKnownPairs } from '../core/verify/guards.ts';
import { answerMs, type LocalModel } from './speed.ts';

export interface Outcome {
  name: string;
  passed: boolean;
  detail: string;
}

interface Subject {
  model: LocalModel;
  verifier: Verifier;
  attributor?: Attributor;
  signal: AbortSignal;
}
type Check = (subject: Subject) => Promise<[passed: boolean, detail: string]>;

const DAYS: GenerationRequest = {
  messages: [{ role: 'user', content: 'What are the seven days of the week?' }],
  maxTokens: 48,
  temperature: 0,
  seed: 0,
};
/** A reply that ends by itself within this time of Stop may have been whole already. */
const STOP_MS = 1000;

/** Invented, so that only the second passage can supply the answer. */
const QUESTION = 'Who built the Sarn lighthouse?';
const PASSAGES = [
  { title: 'Pell: food', text: 'The bakers of Pell are known for rye bread.' },
  { title: 'Sarn: lighthouse', text: 'The Sarn lighthouse was built by Odile Varga in 1874.' },
];
/** In mean log-probability. Rounded weights differ by less, and misread ones by about ten. */
const AGREEMENT = 0.7;

async function write(
  { model, signal }: Subject,
  request: GenerationRequest,
): Promise<WholeReply & { ms: number }> {
  let firstAt = 0;
  const reply = await wholeReply(model, request, signal, () => (firstAt ||= performance.now()));
  signal.throwIfAborted();
  return { ...reply, ms: performance.now() - firstAt };
}

/** Stop goes first, so that the next check also shows that the model survives it. */
const CHECKS: Record<string, Check> = {
  async Stop({ model, signal }) {
    const stop = new AbortController();
    let stoppedAt = Infinity;
    const { finish } = await model.generate(DAYS, {
      signal: AbortSignal.any([signal, stop.signal]),
      onText() {
        stoppedAt = Math.min(stoppedAt, performance.now());
        stop.abort();
      },
    });
    if (finish === 'aborted') return [true, 'The model stopped when told to.'];
    return performance.now() - stoppedAt < STOP_MS
      ? [true, 'The reply was whole before Stop could reach it.']
      : [false, 'The model wrote on after Stop.'];
  },

  async Writing(subject) {
    const { id, runtime, measured } = subject.model;
    const { text, completionTokens, ms, served = id } = await write(subject, DAYS);
    if (!/monday/i.test(text) || !/tuesday/i.test(text))
      return [false, `Asked for the days of the week, ${served} wrote: ${text}`];
    const rate = ((1000 * (completionTokens - 1)) / ms).toFixed(1);
    const pace = ms < completionTokens ? 'its reply at once' : `${rate} tokens a second`;
    const outlook = measured?.speed
      ? ` It reads ${Math.round(measured.speed.reads)} a second, so an answer takes about ${formatDuration(answerMs(measured.speed))}.`
      : '';
    return [true, `${served} on ${runtime} wrote ${pace}.${outlook}`];
  },

  async 'Long prompts'({ model }) {
    const { agree, gap } = await model.compareChunks!();
    const found = `Read whole and in two chunks, a prompt gave log-probabilities ${gap.toFixed(3)} apart.`;
    return agree
      ? [true, found]
      : [false, `${found} Prompts are kept within one chunk on this GPU.`];
  },

  async 'Label probabilities'({ model, signal }) {
    const critic = promptedCritic(QUESTION, weighWith(model, signal));
    const [off, on] = [
      (await critic.relevance(PASSAGES[0]!))?.yes,
      (await critic.relevance(PASSAGES[1]!))?.yes,
    ];
    if (on === undefined || off === undefined)
      return [false, 'The model gave no odds for “yes” and “no”.'];
    // Probabilities that were taken at temperature 0 are all exactly 0 or 1.
    const graded = [on, off].some((p) => p > 0 && p < 1);
    return [
      graded && on > off,
      `“Relevant” had ${on.toFixed(3)} for the right passage and ${off.toFixed(3)} for a wrong one.`,
    ];
  },

  async Checking({ verifier }) {
    await checkKnownPairs(verifier);
    return [true, `${verifier.id} judged the known sentences rightly.`];
  },

  async Attribution(subject) {
    const { attributor, signal } = subject as Required<Subject>;
    const messages = draftPrompt(QUESTION, PASSAGES);
    const { text, tokens = [] } = await write(subject, {
      ...DAYS,
      messages,
      probabilities: !attributor.standIn,
    });
    const sentences = readAnswer(text, PASSAGES.length).slice(0, 1);
    if (sentences.length === 0) return [false, 'The model wrote nothing to explain.'];
    const request = {
      question: QUESTION,
      passages: PASSAGES,
      sentences,
      method: 'gradient',
      verbatim: true,
    } as const;
    const found = await attributor.attribute(request, { signal });
    const [wrong = 0, right = 0] = found.sentences[0]!.passages;
    const traced = found.plausible && right > wrong;
    const said = `${found.model} on ${found.runtime} ${traced ? 'traced' : 'did not trace'} the answer to its passage.`;
    if (attributor.standIn)
      return [traced, `${said} It is a stand-in, so it cannot be compared with the writer.`];

    const end = tokens.findIndex((token) => /[[.]/.test(token.text));
    const words = tokens.slice(0, end > 0 ? end : undefined);
    const own =
      words.reduce((sum, { probability }) => sum + Math.log(probability), 0) / words.length;
    return [
      traced && Math.abs(own - found.logProbability) < AGREEMENT,
      `${said} It gives the answer’s tokens a mean log-probability of ${found.logProbability.toFixed(2)}, and the writer ${own.toFixed(2)}.`,
    ];
  },
};

/** A check that throws has failed, and the rest go on unless the device is lost. */
export async function* selfTest(subject: Subject): AsyncGenerator<Outcome> {
  for (const [name, check] of Object.entries(CHECKS)) {
    if (name === 'Attribution' && !subject.attributor) continue;
    if (name === 'Long prompts' && !subject.model.compareChunks) continue;
    const [passed, detail] = await check(subject).catch((error: unknown) => {
      if (isProblem(error, 'device')) throw error;
      return [false, messageOf(error)] as const;
    });
    subject.signal.throwIfAborted();
    yield { name, passed, detail };
  }
}
