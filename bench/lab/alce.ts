// Holds STR-EM to the hits that ALCE's own scorer gave, pair by pair.

import { firstLine, hits, stripCitations } from '../../src/lab/metrics/answers.ts';
import { DATA_FLAG, dataFile, printTable, rowsOf, runBench, share } from '../shared/bench.ts';

interface Scored {
  output: string;
  short_answers: string[][];
  expected_hits: boolean[];
}

await runBench({
  summary: 'Compare STR-EM with ALCE’s own results',
  flags: { data: DATA_FLAG },

  async run(args) {
    const rows = await rowsOf<Scored>(dataFile(args, 'asqa/str-em.jsonl'));
    const same = rows.map(
      ({ output, short_answers, expected_hits }) =>
        hits(stripCitations(firstLine(output)), short_answers).join() === expected_hits.join(),
    );
    printTable([['Outputs with ALCE’s hits'], [share(same)]]);
  },
});
