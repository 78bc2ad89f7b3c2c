// Where one model on one server departs from the usual request. It is learned from the server's
// refusals and replies, once, and remembered for as long as the program runs.

import type { Refusal } from './refusal.ts';

type Body = Record<string, unknown>;

/** Fields that a request can do without, each with the words that name it in a refusal. */
const OPTIONAL: Record<string, RegExp> = {
  chat_template_kwargs: /chat_template_kwargs/,
  reasoning_effort: /reasoning|\bthink/i,
  temperature: /temperature/i,
  top_p: /top_p/,
  seed: /\bseed\b/,
  stop: /\bstop\b/,
  skip_special_tokens: /skip_special_tokens/,
  stream_options: /stream_options|include_usage/,
  stream: /\bstream\b/,
};

const known = new Map<string, Dialect>();

export class Dialect {
  /** Whether the model thinks even when told not to, and so needs room for that. */
  thinks = false;
  /** Whether its template opens the thought, so that the reply only closes it. Undefined until seen. */
  startsInThought?: boolean;
  /** How many tokens to list in each place: the usual most, until the server allows fewer. */
  topLogprobs = 20;
  /** In place of the usual values. Undefined leaves a field out. */
  readonly #changed: Body = {};
  #limitName = 'max_tokens';

  static of(base: string, model: string): Dialect {
    const key = `${base} ${model}`;
    if (!known.has(key)) known.set(key, new Dialect());
    return known.get(key)!;
  }

  translate({ max_tokens, ...usual }: Body): Body {
    const fields = Object.entries({ ...usual, [this.#limitName]: max_tokens });
    return Object.fromEntries(
      fields
        .map(
          ([name, value]) => [name, name in this.#changed ? this.#changed[name] : value] as const,
        )
        .filter(([, value]) => value !== undefined),
    );
  }

  /** Learns from the refusal of this request. Returns whether the next would be any different. */
  adapt({ status, body }: Refusal, sent: Body): boolean {
    if (status !== 400 && status !== 422) return false;
    const field = refusedField(body, sent);
    if (field === 'max_tokens') this.#limitName = 'max_completion_tokens';
    else if (field === 'reasoning_effort' && sent[field] === 'none' && /'minimal'/.test(body))
      this.#changed[field] = 'minimal';
    else if (field) this.#changed[field] = undefined;
    if (field === 'stream') this.#changed.stream_options = undefined;
    return field !== undefined;
  }
}

/** OpenAI gives it as `param`. Others name it first, and may go on to repeat the whole request. */
function refusedField(refusal: string, sent: Body): string | undefined {
  const named = /"param": ?"(\w+)"/.exec(refusal)?.[1];
  const renames = /max_completion_tokens|unsupported|not supported/i.test(refusal);
  const fields = Object.entries({ ...OPTIONAL, ...(renames && { max_tokens: /max_tokens/ }) })
    .filter(([name]) => name in sent)
    .map(([name, words]) => ({ name, at: (named ?? refusal).search(words) }))
    .filter(({ at }) => at >= 0);
  return fields.sort((a, b) => a.at - b.at)[0]?.name;
}
