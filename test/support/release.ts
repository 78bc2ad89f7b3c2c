// Uses a built checkout as another program would, and notes what that program can rely on.

import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { node } from './command.ts';
import { jsonLines } from './files.ts';
import { lines } from './lab.ts';
import { BRIDGE, BRIDGE_QUESTION, BRIDGE_RULES, reflecting, serveModel } from './reflecting.ts';

const STRATEGIES = 'auto,nli,overlap,self-refine,random,baseline,self-rag,flare,crag,best-of-n';
const ITEM = {
  id: 'bridge',
  question: BRIDGE_QUESTION,
  output: 'The Velmar bridge opened in 1974 [2]. It was built of cheese [1].',
  docs: BRIDGE,
  qa_pairs: [{ short_answers: ['1974'] }],
};

/** It is unsure of one word, and cites the wrong passage, so that every strategy has work to do. */
const RULES = {
  ...BRIDGE_RULES,
  write: () => ['The Velmar bridge opened in', { ' 1974': 0.3, ' 1975': 0.2 }, ' [3].'],
  query: () => 'Velmar bridge',
};

/** Those that store something come first. Each is run in a folder that has `inputs`. */
export const STORING = [
  'index passages.jsonl --out index --keyword-only',
  'index passages.jsonl --out bridge.citeloop --keyword-only',
  'ask --preset factual_qa --beam 2 --save-settings self-rag.yaml',
  `run --dataset items.jsonl --strategy ${STRATEGIES} --out runs --judge overlap SERVER VERIFIER`,
  'label items.jsonl --out training.jsonl SERVER',
];
export const READING = [
  'search bridge --index index',
  'search bridge --index bridge.citeloop',
  'show bridge.citeloop',
  'report runs',
  'check items.jsonl --repair VERIFIER',
  'score items.jsonl --judge overlap',
  'ask QUESTION --index index --settings self-rag.yaml SERVER VERIFIER',
  ...STRATEGIES.split(',').map((s) => `ask QUESTION --index index --strategy ${s} SERVER VERIFIER`),
];

/** Gives the JSON lines that each command prints. */
export async function commandsOf(root: string, cwd: string, commands: string[]) {
  writeFileSync(path.join(cwd, 'passages.jsonl'), lines(BRIDGE));
  writeFileSync(path.join(cwd, 'items.jsonl'), lines([ITEM]));
  const { url } = await serveModel(reflecting(RULES).model);
  const words = {
    QUESTION: BRIDGE_QUESTION,
    SERVER: ['--endpoint', url],
    VERIFIER: ['--verifier', 'overlap'],
  };
  const printed = {};
  for (const command of commands) {
    const args = command.split(' ').flatMap((word) => words[word] ?? word);
    const ran = await node([path.join(root, 'build/citeloop.js'), ...args, '--json'], { cwd });
    if (ran.code !== 0) throw new Error(`${command}: ${ran.err}`);
    printed[command] = ran.out ? jsonLines(ran.out) : [];
  }
  return printed;
}

/** The path to every field, such as `sentences.verdict`. */
export function fieldsOf(value, at = ''): string[] {
  if (typeof value !== 'object' || value === null) return [];
  const found = Array.isArray(value)
    ? value.flatMap((one) => fieldsOf(one, at))
    : Object.entries(value).flatMap(([key, one]) => [at + key, ...fieldsOf(one, `${at}${key}.`)]);
  return [...new Set(found)];
}

/** The package's exports, and each command's flags. */
export async function namesOf(root: string) {
  const built = (name: string) => path.join(root, 'build', name);
  const help = async (...args) => (await node([built('citeloop.js'), ...args, '--help'])).out;
  const names = {
    "import 'citeloop'": Object.keys(await import(built('index.js'))),
    "import 'citeloop/node'": Object.keys(await import(built('node.js'))),
  };
  for (const command of (await help()).match(/(?<=^ {2})\w+(?= {2})/gm))
    names[`${command} --help`] = (await help(command)).match(/(?<=^ {2}(?:-\w, )?)-[\w-]+/gm);
  return names;
}
