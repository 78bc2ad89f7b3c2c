// Parses a command's flags, and writes its help from the same description.

import { parseArgs } from 'node:util';
import { messageOf, Problem } from '../core/errors.ts';
import { splitNames } from '../core/text/name-list.ts';
import { print } from './output.ts';

export interface Flag {
  /** The placeholder for its value in help. A flag without one is a switch. */
  value?: string;
  short?: string;
  /** It takes every argument up to the next flag, and may be repeated. */
  many?: boolean;
  /** It takes one value, and may be repeated. */
  repeats?: boolean;
  help: string;
}

export interface Command {
  summary: string;
  usage: string;
  flags: Record<string, Flag>;
  /** What a user must know that is not a flag. */
  notes?: string;
  examples: string[];
  run(args: Arguments): Promise<void>;
}

const COMMON: Record<string, Flag> = {
  json: { help: 'Print only JSON on standard output, one value a line' },
  help: { short: 'h', help: 'Show this help' },
};

/** Names with their explanations, for a command's notes. */
export function helpList(rows: [string, string][]): string {
  return rows.map(([name, text]) => `  ${name.padEnd(20)} ${text}`).join('\n');
}

export function helpFor(
  { summary, usage, flags, notes, examples }: Command,
  program = 'citeloop',
): string {
  const rows = Object.entries({ ...flags, ...COMMON }).map(([name, { short, value, help }]) => {
    const spelling = name === short ? `-${short}` : `${short ? `-${short}, ` : ''}--${name}`;
    return `  ${`${spelling} ${value ?? ''}`.padEnd(23)} ${help}`;
  });
  return [
    `${summary}.\n\nUsage: ${program} ${usage}`,
    notes,
    `Options:\n${rows.join('\n')}`,
    `Examples:\n${examples.map((example) => `  ${program} ${example}`).join('\n')}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

export class Arguments {
  readonly positionals: string[] = [];
  readonly #lists = new Map<string, string[]>();
  readonly #values: Record<string, unknown>;

  constructor(
    private readonly name: string,
    flags: Record<string, Flag>,
    argv: string[],
  ) {
    const options = Object.fromEntries(
      Object.entries({ ...flags, ...COMMON }).map(([flag, { value, short }]) => [
        flag,
        { type: value ? ('string' as const) : ('boolean' as const), ...(short && { short }) },
      ]),
    );
    try {
      const parsed = parseArgs({ args: argv, options, allowPositionals: true, tokens: true });
      this.#values = parsed.values;
      let taker = this.positionals;
      for (const token of parsed.tokens) {
        if (token.kind === 'positional') taker.push(token.value);
        else if (token.kind === 'option' && flags[token.name]?.many)
          this.#lists.set(token.name, (taker = [...this.list(token.name), token.value!]));
        else taker = this.positionals;
        if (token.kind === 'option' && flags[token.name]?.repeats)
          this.#lists.set(token.name, [...this.list(token.name), token.value!]);
      }
    } catch (error) {
      throw this.misuse(messageOf(error).split(/\. To specify|\.\n/)[0]!);
    }
  }

  misuse(cause: string): Problem {
    return new Problem('input', `${cause}. See: ${this.name} --help`);
  }

  has(flag: string): boolean {
    return this.#values[flag] !== undefined;
  }

  text(flag: string): string | undefined {
    const value = this.#values[flag] as string | undefined;
    if (value === '') throw this.misuse(`--${flag} needs a value`);
    return value;
  }

  /** The flags that were given, but for these, as arguments again. */
  spelled(except: readonly string[] = []): string[] {
    return Object.entries(this.#values)
      .filter(([flag]) => !except.includes(flag))
      .flatMap(([flag, value]) => {
        if (typeof value !== 'string') return [`--${flag}`];
        return value.startsWith('-') ? [`--${flag}=${value}`] : [`--${flag}`, value];
      });
  }

  list(flag: string): string[] {
    return this.#lists.get(flag) ?? [];
  }

  choice<T extends string>(flag: string, choices: readonly T[]): T | undefined {
    const value = this.text(flag);
    if (value === undefined || choices.includes(value as T)) return value as T | undefined;
    throw this.misuse(`--${flag} is one of ${choices.join(', ')}, not "${value}"`);
  }

  /** The one argument that is not a flag. */
  only(what: string): string {
    if (this.positionals.length === 1 && this.positionals[0]) return this.positionals[0];
    throw this.misuse(`Name one ${what}`);
  }

  /** Some of the known names, separated by commas. Without the flag, all of them. */
  some<T extends string>(flag: string, known: readonly T[]): T[] {
    const names = this.has(flag) ? splitNames(this.text(flag)!) : [...known];
    const unknown = names.find((name) => !known.includes(name as T));
    if (unknown) throw this.misuse(`--${flag} takes ${known.join(', ')}, not "${unknown}"`);
    return names as T[];
  }

  number(
    flag: string,
    [low, high = Number.MAX_SAFE_INTEGER]: readonly [number, number?],
    whole = true,
  ): number | undefined {
    const text = this.text(flag);
    if (text === undefined) return undefined;
    const value = Number(text);
    if (value >= low && value <= high && (!whole || Number.isInteger(value))) return value;
    const kind = whole ? 'a whole number' : 'a number';
    const spelling = flag.length === 1 ? `-${flag}` : `--${flag}`;
    throw this.misuse(`${spelling} is ${kind} from ${low} to ${high}, not "${text}"`);
  }
}

/** Shows the command's help if that is asked for, and runs it otherwise. `name` follows `program` in what is typed. */
export async function helpOrRun(
  command: Command,
  argv: string[],
  program: string,
  name = '',
): Promise<void> {
  const args = new Arguments(`${program} ${name}`.trim(), command.flags, argv);
  if (args.has('help')) print(helpFor(command, program));
  else await command.run(args);
}
