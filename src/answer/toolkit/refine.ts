// The loop that every refining strategy shares: trigger, critique, revise, and keep or discard.

import { seeded } from '../../core/random.ts';
import { readAnswer, type CitedSentence } from '../../core/text/answer.ts';
import { critique } from './critiques.ts';
import {
  critiqueSetting,
  GENERAL,
  keepSetting,
  type CritiqueKind,
  type KeepRule,
} from './general-settings.ts';
import type { Job } from './job.ts';
import { answeredPrompt, revisionPrompt } from './prompts.ts';
import type { GeneralSettings, Reply, Round, TriggerReading } from './record.ts';
import type { Setting } from './setting.ts';
import { isBetter, QUIET, readVerdicts, type Outcome } from './triggers.ts';

export interface Trigger<Settings> {
  /** What a Run's readings call it. */
  name: string;
  read(
    sentences: CitedSentence[],
    job: Job,
    settings: Settings,
    random: () => number,
  ): Outcome | Promise<Outcome>;
  /** Whether its reading scores each sentence. If not, the verifier says which ones fail. */
  scoresSentences?: boolean;
}

export const BY_VERIFIER = { name: 'nli', read: readVerdicts, scoresSentences: true };

export const BY_CHANCE: Trigger<GeneralSettings> = {
  name: 'random',
  read: (_sentences, _job, { rate }, draw) => ({ ...QUIET, fired: draw() < rate, threshold: rate }),
};

/** The settings that every refining strategy has, with its own critique and rule for keeping. */
export function revisionSettings(
  critique: CritiqueKind,
  keep: KeepRule,
): { critique: Setting<CritiqueKind>; keep: Setting<KeepRule>; rounds: Setting<number> } {
  return { critique: critiqueSetting(critique), keep: keepSetting(keep), rounds: GENERAL.rounds };
}

/** The rest of a strategy that writes the usual draft, and revises it when this trigger fires. */
export function refineWhen<Settings extends GeneralSettings>(
  trigger: Trigger<Settings>,
): {
  sharesDraft: true;
  trigger: string;
  run(job: Job): Promise<Reply | null>;
  revise(job: Job, settings: Settings): Promise<void>;
} {
  return {
    sharesDraft: true,
    trigger: trigger.name,
    run: (job) => job.draft(),
    revise: (job, settings) => refine(job, settings, trigger),
  };
}

/** Chance may fire where no sentence failed. Its critique then names the weakest, to be of the same kind. */
function withOneFlagged(claims: Outcome['sentences']): Outcome['sentences'] {
  if (claims.some(({ flagged }) => flagged)) return claims;
  const [weakest] = claims.toSorted((a, b) => a.score - b.score);
  return claims.map((claim) => ({ ...claim, flagged: claim === weakest }));
}

async function refine<Settings extends GeneralSettings>(
  job: Job,
  settings: Settings,
  trigger: Trigger<Settings>,
): Promise<void> {
  const { recorder, terms } = job;
  const { question, passages, seed } = recorder.run;
  // The question is mixed in so that one seed does not fire on every question or on none.
  const draws = seeded(seed, question, 'trigger');
  const random = (): number =>
    (recorder.run.rounds.length === 0 ? terms.draw : undefined) ?? draws();

  const read = async (
    by: Trigger<Settings>,
    { text }: Reply,
  ): Promise<TriggerReading & Outcome> => ({
    trigger: by.name,
    ...(await by.read(job.read(text), job, settings, random)),
  });
  // Scoring may take minutes, as attribution does, so no text is scored twice.
  const scored = new Map<string, ReturnType<typeof read>>();
  const bySentence = (reply: Reply): ReturnType<typeof read> => {
    if (!scored.has(reply.text))
      scored.set(reply.text, read(trigger.scoresSentences ? trigger : BY_VERIFIER, reply));
    return scored.get(reply.text)!;
  };
  const note = (fields: Partial<Round>): void => {
    const { rounds } = recorder.run;
    recorder.set({ rounds: rounds.with(-1, { ...rounds.at(-1)!, ...fields }) });
  };

  const when = terms.byChance ? BY_CHANCE : trigger;
  let current = recorder.run.draft!;
  for (let round = 0; round < settings.rounds; round++) {
    const before = current;
    const { unread, ...reading } = await recorder.stage('trigger', () =>
      when.scoresSentences ? bySentence(before) : read(when, before),
    );
    if (unread) return recorder.warn(`The trigger could not read the answer. ${unread}`);
    recorder.set({
      rounds: [...recorder.run.rounds, { reading, critique: null, revision: null, kept: false }],
    });
    if (!reading.fired) return;

    const conversation = answeredPrompt(question, passages, before.text, settings);
    try {
      const claims = async (): Promise<Outcome['sentences']> => {
        const { sentences } = await bySentence(before);
        return terms.byChance ? withOneFlagged(sentences) : sentences;
      };
      const told = await recorder.stage('critique', () =>
        critique(recorder, conversation, claims, seeded(seed, question, 'critique', round)),
      );
      note({ critique: told });
      current = await job.write('revise', {
        messages: revisionPrompt(conversation, question, told, settings),
        maxTokens: settings.max_tokens,
      });
    } catch (error) {
      return void recorder.giveUp(error, 'revise the answer');
    }
    note({ revision: current });

    const usable = current.finish !== 'aborted' && readAnswer(current.text, 0).length > 0;
    const kept =
      usable &&
      (settings.keep === 'always' ||
        (await recorder.stage('verify', async () =>
          isBetter(await bySentence(current), await bySentence(before)),
        )));
    note({ kept });
    // The same answer and critique would only bring the same revision again.
    if (!kept) return;
    job.adopt(current);
  }
}
