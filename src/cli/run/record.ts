// The command that an experiment records, and `run --from`, which runs it again.

import { checkPrompts } from '../../answer/toolkit/prompts-file.ts';
import { Problem } from '../../core/errors.ts';
import { parseAddress } from '../../core/text/address.ts';
import { commandOf, differencesOf, type Experiment } from '../../lab/experiment.ts';
import { storedExperiment } from '../../platform/node/experiment-folder.ts';
import { Arguments, type Flag } from '../../terminal/arguments.ts';
import { note } from '../../terminal/output.ts';

/** The record holds what these files held, and the conditions that a preset stood for. */
const IN_RECORD = ['prompts', 'settings', 'preset', 'trigger', 'strategy'];
const THIS_COMPUTER = /^(?:localhost|127\.0\.0\.1|\[::1\])$/;

/** An endpoint's address may hold a key, which is left out. */
export function recordedCommand(args: Arguments): string[] {
  const address = parseAddress(args.text('endpoint') ?? '');
  const endpoint = address ? ['--endpoint', address.origin + address.pathname] : [];
  return ['run', ...args.spelled(['from', 'json', 'endpoint']), ...endpoint];
}

/** The recorded flags, under any that are given now. */
export async function fromRecord(
  given: Arguments,
  flags: Record<string, Flag>,
): Promise<{ args: Arguments; record?: Experiment }> {
  const place = given.text('from');
  if (!place) return { args: given };
  const record = await storedExperiment(place);
  if (!record)
    throw new Problem(
      'input',
      `${place} holds no experiment. Name its folder, or its experiment.json.`,
    );
  const { prompts } = record.settings;
  if (prompts) checkPrompts(prompts, (_, cause) => new Problem('input', `${place}: ${cause}.`));

  const parse = (argv: string[]): Arguments => new Arguments('citeloop run', flags, argv);
  const recorded = parse(commandOf(record).slice(1));
  // A record may be a stranger's, and must not decide where questions and a key are sent.
  const endpoint = recorded.text('endpoint');
  const isLocal = THIS_COMPUTER.test(parseAddress(endpoint ?? '')?.hostname ?? '');
  if (record.models.runtime === 'endpoint' && !isLocal && !given.has('endpoint'))
    throw given.misuse(`It ran on ${endpoint ?? 'a server'}. Name the server with --endpoint`);

  const overruled = [
    ...['out', 'models', ...IN_RECORD],
    ...(given.has('decline') || given.has('no-decline') ? ['decline', 'no-decline'] : []),
    ...(isLocal ? [] : ['endpoint']),
  ];
  const chosen = given.has('strategy') || given.has('preset');
  // With several writers, each has a record of its own.
  const model = recorded.text('model')?.includes(',') ? ['--model', record.models.generator] : [];
  const args = parse([
    ...recorded.spelled(overruled),
    ...model,
    ...(chosen ? [] : ['--strategy', record.strategies.join()]),
    ...given.spelled(),
  ]);
  return { args, record };
}

/** Other data or prompts make it another experiment, unless they were asked for. Any other change is told. */
export function checkAgainstRecord(record: Experiment, now: Experiment, given: Arguments): void {
  const differences = differencesOf(record, now);
  const data =
    !['k', 'columns', 'seed'].some((flag) => given.has(flag)) && differences.get('data set');
  if (data)
    throw new Problem(
      'input',
      `This is not the recorded experiment: ${data}. Name the same data with --dataset.`,
    );
  const isAsked = ['prompts', 'style', 'model', 'endpoint'].some((flag) => given.has(flag));
  if (record.prompts_digest && differences.has('set of prompts') && !isAsked) {
    throw new Problem(
      'input',
      `Citeloop ${record.citeloop_version} had other prompts than this one. Run it with that version, or leave out --from.`,
    );
  }
  for (const difference of differences.values()) note(`Unlike the record: ${difference}.`);
}
