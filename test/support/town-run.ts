import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type EvaluateOptions, evaluate, resume } from '../../src/index.js';
import { townBenchmark, townCorpus } from './mock-quiz.js';
import { scratch } from './scratch.js';

/** A home with a benchmark and a corpus beside it. */
export function townRun(rows: number) {
  const folder = scratch({ 'rows.jsonl': townBenchmark(rows), 'towns.jsonl': townCorpus(rows) });
  const home = join(folder, 'home');
  const benchmarks = [join(folder, 'rows.jsonl')];
  return {
    folder,
    home,
    benchmarks,
    paths: [join(folder, 'towns.jsonl')],
    evaluate: (options: Omit<EvaluateOptions, 'benchmarks'>) => evaluate({ home, benchmarks, ...options }),
    resume: (options = {}) => resume({ home, run: 'last', ...options }) as ReturnType<typeof evaluate>,
    /** Every byte of the store. */
    stored: () =>
      readdirSync(home, { withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ name }) => readFileSync(join(home, name), 'latin1'))
        .join(''),
  };
}
