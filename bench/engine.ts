// Scoring of cloze probes from Wikipedia beside the plain path and lm-evaluation-harness, the judge and the embedder.

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { scoredText } from '../src/asking/formats/likelihood.js';
import { ENTAILMENT_MODEL } from '../src/grading/entailment-judge.js';
import { engine } from '../src/models/engine/engine.js';
import type { EntailRequest, ScoreRequest, Scores } from '../src/models/model.js';
import { DEFAULT_EMBEDDER } from '../src/models/source.js';
import { Random } from '../src/stats/random.js';
import { argmax } from '../src/stats/sums.js';
import { clozeWriter } from '../src/writing/cloze/cloze-writer.js';
import { ProbeMaker } from '../src/writing/probe-maker.js';
import { DATA } from '../test/support/data-folder.js';
import { judgedReplies } from '../test/support/labelled-replies.js';
import { openLibrary } from '../test/support/library.js';
import { choiceOf, runHarness } from './peers/harness.js';
import { FLOAT, shareOfProductRate } from './peers/product-rate.js';

const INT8 = { ...FLOAT, handle: 1, dtype: 'int8' };
const EMBEDDER = { ...FLOAT, handle: 2, name: DEFAULT_EMBEDDER.slice(3), use: 'embedding' };
const JUDGE = { ...FLOAT, handle: 3, name: ENTAILMENT_MODEL.slice(3), use: 'entailment' };
const BATCH = 32;

interface Timed<Result> {
  results: Result[];
  seconds: number;
}

/** `npm run bench -- engine [--probes N] [--harness PROGRAM] [--batch-sizes 4,16]`. */
export default async function benchEngine(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: {
      probes: { type: 'string', default: '200' },
      harness: { type: 'string' },
      'batch-sizes': { type: 'string', default: '8,32' },
    },
  });
  const folder = mkdtempSync(join(tmpdir(), 'lacuna-'));
  engine.hold();
  try {
    const count = Number(values.probes);
    const { library, passages } = await openLibrary(join(DATA, 'corpus/wikipedia.jsonl'), folder, 4 * count);
    const probes = (await new ProbeMaker(clozeWriter(library)).probesOf(passages)).flat().slice(0, count);
    const requests = probes.map(({ wordings: [wording] }) => scoredText({ wording }));
    const scored = await compareOwnPaths(requests);

    console.log(`Scoring reaches ${await shareOfProductRate('score', FLOAT, requests, folder)}`);
    const pairs = judgedPairs(count);
    console.log(`The judge: ${perSecond(await timed('entail', JUDGE, pairs))} replies a second`);
    console.log(`It reaches ${await shareOfProductRate('entail', JUDGE, pairs, folder)}`);
    const texts = passages.slice(0, 256).map(({ text }) => text.slice(0, 320));
    console.log(`Embedding: ${perSecond(await timed('embed', EMBEDDER, texts, { batch: 256 }))} documents a second`);

    if (values.harness === undefined) return;
    const path = join(folder, 'probes.jsonl');
    writeFileSync(path, requests.map((request) => JSON.stringify(request)).join('\n'));
    const sizes = values['batch-sizes'].split(',').map(Number);
    await compareHarness({ program: values.harness, folder }, path, sizes, scored);
  } finally {
    await engine.release();
    rmSync(folder, { recursive: true });
  }
}

function judgedPairs(count: number): EntailRequest[] {
  return new Random('judge').sample(judgedReplies('held-out'), count).map(({ question, reply, answers }) => ({
    premise: `${question} ${reply}`,
    hypothesis: `${question} ${answers[0]}`,
  }));
}

async function compareOwnPaths(requests: ScoreRequest[]): Promise<Timed<Scores>> {
  const packed = await timed<Scores>('score', FLOAT, requests);
  console.log(`Packed: ${perSecond(packed)} probes a second on ${requests.length}`);

  const few = requests.slice(0, BATCH);
  const single = few.flatMap(({ context, continuations }) =>
    continuations.map((one) => ({ context, continuations: [one] })),
  );
  const plain = (await timed<Scores>('score', FLOAT, single, { packed: false })).results.flatMap(
    ({ logProbs }) => logProbs,
  );
  const together = packed.results.flatMap(({ logProbs }) => logProbs);
  const difference = Math.max(...plain.map((logProb, at) => Math.abs(logProb - together[at]!)));
  console.log(
    `One option at a time: log-probabilities differ by ${difference.toExponential(1)} at most, on ${few.length}`,
  );

  const int8 = await timed<Scores>('score', INT8, requests);
  const choices = int8.results.map(({ logProbs }) => argmax(logProbs));
  console.log(`int8: ${(packed.seconds / int8.seconds).toFixed(2)} times as fast; ${agreement(packed, choices)}`);
  return packed;
}

async function compareHarness(
  place: { program: string; folder: string },
  path: string,
  batchSizes: number[],
  scored: Timed<Scores>,
): Promise<void> {
  const rows = {
    dataset_path: 'json',
    dataset_kwargs: { data_files: { test: path } },
    test_split: 'test',
    doc_to_text: 'context',
  };
  const choosing = {
    ...rows,
    task: 'cloze',
    output_type: 'multiple_choice',
    doc_to_choice: 'continuations',
    doc_to_target: 0,
    target_delimiter: '',
    metric_list: [{ metric: 'acc' }],
  };
  for (const batchSize of batchSizes) {
    const { samples, seconds } = await runHarness({ ...place, tasks: [choosing], batchSize, hasCache: false });
    const ratio = `Lacuna scores ${(seconds / scored.seconds).toFixed(2)} times as fast`;
    console.log(`Harness at batch size ${batchSize}: ${ratio}; ${agreement(scored, samples[0]!.map(choiceOf))}`);
  }
}

/** In the batches that a run would send, after two requests that load the model and warm it up. */
async function timed<Result>(
  operation: string,
  model: object,
  requests: unknown[],
  { batch = BATCH, ...flags }: { batch?: number; packed?: boolean } = {},
): Promise<Timed<Result>> {
  const send = (part: unknown[]): Promise<Result[]> =>
    engine.request({ operation, model, arguments: { requests: part, ...flags } });
  await send(requests.slice(0, 2));
  const [results, start]: [Result[], number] = [[], performance.now()];
  for (let at = 0; at < requests.length; at += batch) results.push(...(await send(requests.slice(at, at + batch))));
  return { results, seconds: (performance.now() - start) / 1000 };
}

function perSecond({ results, seconds }: Timed<unknown>): string {
  return (results.length / seconds).toFixed(1);
}

function agreement({ results }: Timed<Scores>, choices: number[]): string {
  return `the same choice on ${results.filter(({ logProbs }, at) => argmax(logProbs) === choices[at]).length} of ${results.length}`;
}
