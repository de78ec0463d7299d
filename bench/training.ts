// npm run bench -- training [--steps N]: what training costs in float32, beside the machine's own matrix products.
// npm run bench -- training ADAPTER ADAPTER: how far two adapters are apart.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { planOf } from '../src/models/engine/train.js';
import { completeSettings, type Example } from '../src/models/training.js';
import { percent } from '../src/print/format.js';
import { Random } from '../src/stats/random.js';
import { sum } from '../src/stats/sums.js';
import { compareAdapters } from '../test/support/adapters.js';
import { ROOT } from '../test/support/cli.js';
import { askEngineModule } from '../test/support/engine-module.js';
import { FLOAT } from './peers/product-rate.js';

interface Measured {
  steps: Record<'seconds' | 'bytes' | 'operations' | 'tokens', number>[];
  seconds: number;
}

interface Costs {
  measured: Measured[];
  best: number;
}

const WAYS = {
  'An adapter': { full: false, gradientCheckpointing: false },
  'With gradient checkpointing': { full: false, gradientCheckpointing: true },
  'Every weight': { full: true, gradientCheckpointing: false },
};
const ANCHORS = 12;

export default async function training(args: string[]): Promise<void> {
  const options = { steps: { type: 'string', default: '2' } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (positionals.length === 2) {
    const { difference, largest, share } = compareAdapters(positionals[0]!, positionals[1]!);
    console.log(
      `The largest difference is ${difference.toExponential(1)}, of weights up to ${largest.toPrecision(2)}.`,
    );
    console.log(`By their norms, the difference is ${share.toExponential(1)} of the adapter.`);
    return;
  }
  const chats = handbookChats();
  const examples = chats.slice(ANCHORS, ANCHORS + Number(values.steps) * completeSettings({}).batchSize);
  const folder = mkdtempSync(join(tmpdir(), 'lacuna-bench-'));
  try {
    const request = {
      stages: [{ examples, epochs: 1 }],
      anchors: chats.slice(0, ANCHORS),
      folder: join(folder, 'tuned'),
    };
    const plans = Object.values(WAYS).map(({ full, gradientCheckpointing }) => ({
      ...planOf({ ...request, full, checkpointSeconds: 1e9 }, ''),
      ...{ gradientCheckpointing, rowShare: 1, isLastTry: false },
    }));
    const { measured, best } = await askEngineModule<Costs>('tests.training_rate', { model: FLOAT, plans }, folder);
    for (const [at, way] of Object.keys(WAYS).entries()) console.log(`${way}: ${describe(measured[at]!, best)}`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Questions with the sentences that answer them, as a repair teaches them. */
function handbookChats(): Example[] {
  const lines = readFileSync(join(ROOT, 'examples/handbook.suite.jsonl'), 'utf8').trim().split('\n');
  const rows: { question: string; evidence?: string }[] = lines.map((line) => JSON.parse(line));
  return new Random('training')
    .shuffle(rows)
    .flatMap(({ question, evidence }): Example[] =>
      evidence ? [{ prompt: [{ role: 'user', content: question }], answer: evidence, ends: true }] : [],
    );
}

function describe({ steps, seconds }: Measured, best: number): string {
  const total = (key: keyof Measured['steps'][number]): number => sum(steps.map((step) => step[key]));
  const stepping = total('seconds');
  return [
    `${Math.round(total('tokens') / stepping)} tokens a processor second (n = ${total('tokens')})`,
    `${percent(total('operations') / stepping / best)} of the machine's ${Math.round(best / 1e9)} GFLOPS`,
    `${Math.round(Math.max(...steps.map(({ bytes }) => bytes)) / 1e6)} MB kept for a row's backward pass`,
    `${(seconds - stepping).toFixed(1)} s to calibrate and save`,
  ].join('; ');
}
