// Which of a file's columns, or fields, holds what. Tools such as Ragas and DeepEval each have their own names.

import * as z from 'zod/mini';
import type { Fields, Row } from '../../core/documents/records.ts';
import { Problem } from '../../core/errors.ts';

/** Beside one of these, a column called `answer` is what some system replied. */
const EXPECTED = [
  ...['ground_truth', 'ground_truths', 'reference', 'reference_answer', 'expected_answer'],
  ...['expected_output', 'expected_response', 'gold_answer', 'golden_answers', 'correct_answer'],
];

/** The names of each role. The first that a row has is taken. */
const NAMES = {
  id: ['id', '_id', 'sample_id'],
  question: ['question', 'query', 'questions', 'ambiguous_question', 'user_input', 'input'],
  answer: ['qa_pairs', 'answers', ...EXPECTED, 'answer', 'possible_answers'],
  passages: [
    ...['docs', 'passages', 'ctxs', 'retrieved_contexts', 'contexts', 'retrieval_context'],
    ...['context', 'passage', 'reference_contexts'],
  ],
  title: ['title'],
  passage_id: ['passage_id', 'passage_ids'],
  unanswerable: ['unanswerable', 'is_impossible'],
};
export type Role = keyof typeof NAMES;
export const ROLES = Object.keys(NAMES) as Role[];
/** The column that a person chose for a role. Empty for none. */
export type Mapping = Partial<Record<Role, string>>;

export const Columns = z.object({
  /** By role. */
  taken: z.record(z.string(), z.array(z.string())),
  unused: z.array(z.string()),
  chosen: z.optional(z.record(z.string(), z.string())),
});
export type Columns = z.infer<typeof Columns>;

export function plainName(name: string): string {
  return name.trim().toLowerCase().replace(/[ -]+/g, '_');
}

export function namesOf(role: Role, chosen: Mapping = {}): string[] {
  return chosen[role] === undefined ? NAMES[role] : [plainName(chosen[role])].filter(Boolean);
}

/** As it is typed: `question=Frage,answer=Gold`. */
export function readMapping(text: string): Mapping {
  const pairs = text.split(/,(?=[^,=]*=)/).map((pair) => {
    const [written = '', ...column] = pair.split('=');
    const role = ROLES.find((one) => NAMES[one].includes(plainName(written)));
    if (role && column.length > 0) return [role, column.join('=').trim()];
    throw new Problem(
      'input',
      `"${pair}" maps no column. Write ROLE=COLUMN, where ROLE is one of ${ROLES.join(', ')}.`,
    );
  });
  return Object.fromEntries(pairs) as Mapping;
}

/** Gives each row's fields the names of their roles, and notes which it took. */
export class ColumnReader {
  readonly #seen = new Set<string>();
  readonly #taken = new Map<Role, Set<string>>();

  constructor(private readonly chosen: Mapping) {}

  /** A table's header names columns that its first rows may leave empty. */
  see(names: readonly string[]): void {
    for (const name of names) if (name) this.#seen.add(plainName(name));
  }

  rename({ place, fields: given }: Row): Row {
    this.see(Object.keys(given));
    const values = new Map(Object.entries(given).map(([name, value]) => [plainName(name), value]));
    const isReply = (name: string): boolean =>
      name === 'answer' && !this.chosen.answer && EXPECTED.some((other) => this.#seen.has(other));
    const fields: Fields = {};
    for (const role of ROLES) {
      const name = namesOf(role, this.chosen).find(
        (one) => (values.get(one) ?? null) !== null && !isReply(one),
      );
      if (!name) continue;
      fields[name === 'qa_pairs' || (name === 'docs' && !this.chosen.passages) ? name : role] =
        values.get(name);
      this.#taken.set(role, (this.#taken.get(role) ?? new Set()).add(name));
    }
    if ('question' in fields) return { place, fields };
    const [wanted = 'question'] = namesOf('question', this.chosen);
    throw new Problem(
      'input',
      `${place}: there is no "${wanted}" field (it has: ${[...values.keys()].slice(0, 12).join(', ') || 'none'}). ` +
        'Add one, or say which column has the questions.',
    );
  }

  /** For the whole file, once it has been read. */
  summary(file: string): Columns {
    const absent = Object.values(this.chosen).find(
      (name) => name && !this.#seen.has(plainName(name)),
    );
    if (absent) {
      throw new Problem(
        'input',
        `${file} has no column "${absent}". Choose from: ${[...this.#seen].slice(0, 30).join(', ')}.`,
      );
    }
    const taken = Object.fromEntries([...this.#taken].map(([role, names]) => [role, [...names]]));
    const unused = [...this.#seen].filter((name) => !Object.values(taken).flat().includes(name));
    const { chosen } = this;
    return {
      taken,
      unused: unused.slice(0, 50),
      ...(Object.keys(chosen).length > 0 && { chosen }),
    };
  }
}

export function describeColumns({ taken, unused }: Columns): string {
  const roles = Object.entries(taken).map(([role, names]) =>
    names.join() === role ? role : `${role} from ${names.join(' or ')}`,
  );
  return `Columns taken: ${roles.join(', ')}.${unused.length > 0 ? ` Not used: ${unused.join(', ')}.` : ''}`;
}
