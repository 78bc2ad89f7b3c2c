// The browser's side of speed.ts: judges claims in one of two ways, and times that.

import {
  AutoModelForSequenceClassification,
  AutoTokenizer,
  env,
  softmax,
} from '@huggingface/transformers';
import { citedText } from '../../src/core/verify/evidence.ts';
import { remembering } from '../../src/core/verify/remember.ts';
import { checkSentence } from '../../src/core/verify/verdicts.ts';
import { loadInWorker, type OnnxPlan } from '../../src/models/browser/onnx-runtime.ts';
import type { VerifierModel } from '../../src/models/catalogue.ts';
import { openVerifier } from '../../src/models/onnx/nli.ts';
import { loadOptions, type OnnxSource } from '../../src/models/onnx/source.ts';
import type { Labelled } from '../../tools/labelled/claims.ts';

export interface Job {
  plain: boolean;
  plan: OnnxPlan<VerifierModel>;
  rows: Labelled[];
}
type Judge = (row: Labelled) => Promise<boolean>;

/** About as much as fits beside a claim in 512 tokens. */
const PLAIN_CHARACTERS = 1800;

/** One call a pair, with the library's own choice of threads. */
async function plainly(_: VerifierModel, source: OnnxSource): Promise<Judge> {
  env.backends.onnx.wasm!.numThreads = 0;
  const tokenizer = await AutoTokenizer.from_pretrained(source.path);
  const model = await AutoModelForSequenceClassification.from_pretrained(
    source.path,
    loadOptions(source),
  );
  const entails = Object.values((model.config as { id2label?: object }).id2label!).indexOf(
    'entailment',
  );
  return async ({ sentence, choices }) => {
    const evidence = citedText(sentence.citations, choices[0]!).slice(0, PLAIN_CHARACTERS);
    const { logits } = await model(
      tokenizer(evidence, { text_pair: sentence.text, truncation: true }),
    );
    return softmax(logits.data as Float32Array)[entails]! >= 0.5;
  };
}

async function asCiteloop(model: VerifierModel, source: OnnxSource): Promise<Judge> {
  const loaded = await openVerifier(model, source);
  return async ({ sentence, before, choices }) =>
    (await checkSentence(sentence, { sources: choices[0]!, verifier: remembering(loaded), before }))
      .verdict === 'supported';
}

async function run({
  plain,
  plan,
  rows: [warming, ...rows],
}: Job): Promise<{ ms: number; passed: boolean[] }> {
  const judge = await loadInWorker(plan, () => undefined, plain ? plainly : asCiteloop);
  await judge(warming!);
  const [start, passed] = [performance.now(), [] as boolean[]];
  for (const row of rows) passed.push(await judge(row));
  return { ms: performance.now() - start, passed };
}

onmessage = ({ data }: MessageEvent<Job>) => void run(data).then(postMessage, reportError);
