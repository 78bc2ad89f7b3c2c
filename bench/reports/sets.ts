// Reports with their sources. A flag stands in or just after each false claim.

import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { seeded, shuffled } from '../../src/core/random.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import { chosenIndex } from '../../src/terminal/ports.ts';
import { dataFile, rowsOf, splitOf, type Split } from '../../tools/labelled/files.ts';
import { inMarkdown, readLines, type Row } from '../../tools/labelled/table-claims.ts';

export const FLAG = '⚑';

export interface Case {
  flagged: string;
  /** By file name. */
  sources: Record<string, string | Uint8Array>;
}

/** Model-written, in the manner of chatbots. After the report, a comment names each source, and its text follows. */
async function inFolder(name: string, args: Arguments, split: Split): Promise<Case[]> {
  const folder = path.join(import.meta.dirname, name, split);
  const cases: Case[] = [];
  for (const file of (await readdir(folder)).sort()) {
    const [flagged, ...rest] = (await readFile(path.join(folder, file), 'utf8')).split(
      /^<!-- (.+) -->\n/m,
    );
    const sources: Case['sources'] = {};
    for (let i = 0; i < rest.length; i += 2)
      sources[path.basename(rest[i]!)] = rest[i + 1] || (await readFile(dataFile(args, rest[i]!)));
    cases.push({ flagged: flagged!, sources });
  }
  return cases;
}

/** About invented things. */
export const written = (args: Arguments, split: Split): Promise<Case[]> =>
  inFolder('written', args, split);
/** About FinanceBench's PDFs, which are read from the data folder. */
export const filings = (args: Arguments, split: Split): Promise<Case[]> =>
  inFolder('filings', args, split);

/** A label, how the Factbook states the fact, and a bullet that leaves its subject to the heading. */
const FACTS: [label: string, stated: RegExp, bullet: string][] = [
  ['Capital', /The capital of [^.]+ is ([\p{L} ]+)\./u, 'The capital is VALUE.'],
  ['Population', /The population of [^.]+ is ([\d,]+)/, 'Home to VALUE people'],
  ['Area', /The total area of [^.]+ is ([\d,]+ sq km)/, 'Covers VALUE'],
  [
    'Life expectancy',
    /Life expectancy at birth in [^.]+ is ([\d.]+ years)/,
    'Life expectancy is VALUE.',
  ],
  ['GDP per capita', /GDP per capita in [^.]+ is (\$[\d,]+)/, 'It has a GDP per capita of VALUE.'],
  ['Currency', /The currency of [^.]+ is ([\p{L} ]+) \(/u, 'Uses the VALUE as its currency'],
];
const PAIRS = 12;

/** Two countries a report. A false claim is true of the other one. */
export async function countries(args: Arguments, split: Split): Promise<Case[]> {
  const texts = new Map<string, string>();
  for (const { id, title, text } of (await chosenIndex(args)).passages) {
    const [name] = title.split(':') as [string];
    if (id.startsWith('factbook/')) texts.set(name, `${texts.get(name) ?? `# ${name}`}\n\n${text}`);
  }
  const usable = [...texts].filter(
    ([name, text]) => splitOf(name) === split && FACTS.every(([, stated]) => stated.test(text)),
  );
  const random = seeded(split);
  const chosen = shuffled(usable, random);
  return Array.from({ length: PAIRS }, (_, n) => {
    const pair = chosen.slice(2 * n, 2 * n + 2);
    const valueOf = (
      country: number,
      fact: number,
      mayLie = true,
    ): [value: string, flag: string] => {
      const [own, other] = [country, 1 - country].map(
        (one) => FACTS[fact]![1].exec(pair[one]![1])![1]!,
      );
      return mayLie && own !== other && random() < 0.4 ? [other!, ` ${FLAG}`] : [own!, ''];
    };
    const sections = pair.map(([name], country) => {
      const bullets = FACTS.map(([label, , bullet], fact) => {
        const [value, flag] = valueOf(country, fact);
        return `- ${(n + fact) % 2 ? `**${label}:** ${value}` : bullet.replace('VALUE', () => value)}${flag}`;
      });
      return `## ${name}\n\n${bullets.join('\n')}`;
    });
    const shown = shuffled([...FACTS.keys()], random).slice(0, 3);
    const cell = (country: number, fact: number, mayLie: boolean): string =>
      valueOf(country, fact, mayLie).join('');
    const table =
      n % 2
        ? [
            ['Country', ...shown.map((fact) => FACTS[fact]![0])],
            ...pair.map(([name], country) => [
              name,
              ...shown.map((fact, i) => cell(country, fact, i === n % 3)),
            ]),
          ]
        : [
            ['', ...pair.map(([name]) => name)],
            ...shown.map((fact, i) => [
              FACTS[fact]![0],
              ...pair.map((_, country) => cell(country, fact, country === i % 2)),
            ]),
          ];
    return {
      flagged: [
        `# ${pair[0]![0]} and ${pair[1]![0]}: a comparison`,
        ...sections,
        '## Side by side',
        inMarkdown(table),
      ].join('\n\n'),
      sources: Object.fromEntries(pair.map(([name, text]) => [`${name}.md`, text])),
    };
  });
}

const TABLES = 30;

/** TAT-QA's tables, retold as bullets under a year and as a table. A false claim has the other year's figure. */
export async function figures(args: Arguments, split: Split): Promise<Case[]> {
  const tables = await rowsOf<Row>(dataFile(args, 'tatqa/dev-half.jsonl'));
  const cases = tables.flatMap((table) => {
    const [read, random] = [readLines(table), seeded(table.group)];
    if (!read || splitOf(table.group, 3) !== split) return [];
    const lines = shuffled(read.lines, random).slice(0, 2);
    const sections = read.years.map((year, column) => {
      const bullets = lines.map(({ label, values, write }) => {
        const lies = random() < 0.4;
        return `- ${label}: ${write(values[lies ? 1 - column : column]!)}${lies ? ` ${FLAG}` : ''}`;
      });
      return `## Results for ${year}\n\n${bullets.join('\n')}`;
    });
    const rows = lines.map(({ label, values, write }) =>
      random() < 0.4
        ? [label, `${write(values[1])} ${FLAG}`, write(values[0])]
        : [label, write(values[0]), write(values[1])],
    );
    const flagged = [
      '# Financial review',
      ...sections,
      '## Year on year',
      inMarkdown([['Item', ...read.years], ...rows]),
    ];
    return { flagged: flagged.join('\n\n'), sources: { 'filing.md': inMarkdown(table.table) } };
  });
  return cases.slice(0, TABLES);
}
