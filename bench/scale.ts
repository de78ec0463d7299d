// npm run bench -- scale [sizes]: indexes and searches generated documents with imported vectors. Times are processor
// time. A million documents need 6 GB in the temporary folder.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sum } from '../src/stats/sums.js';
import { generate } from './scale/generate.js';
import type { Measurement, Task } from './scale/measure.js';

const ADDED = 1000;
const WIKIPEDIA = 7_100_000;

export default async function scale([sizes = '100000,1000000']: string[]): Promise<void> {
  const results = sizes.split(',').map((size) => ({ size: Number(size), seconds: measureSize(Number(size)) }));
  const [small, large] = [results[0]!, results.at(-1)!];
  if (large.size === small.size) return;
  const growth = large.seconds / small.seconds;
  const exponent = Math.log(growth) / Math.log(large.size / small.size);
  const minutes = (large.seconds * (WIKIPEDIA / large.size) ** Math.max(1, exponent)) / 60;
  console.log(`\n${large.size / small.size} times the documents take ${growth.toFixed(1)} times as long to index.`);
  console.log(`At that growth, 7.1 million take ${minutes.toFixed(0)} minutes.`);
}

function measureSize(size: number): number {
  const folder = mkdtempSync(join(tmpdir(), 'lacuna-bench-'));
  const [home, main, added] = ['home', 'main', 'added'].map((name) => join(folder, name)) as [string, string, string];
  try {
    generate(main, 0, size);
    generate(added, size, ADDED);
    console.log(`\n${size.toLocaleString('en')} documents`);
    const first = measure({ home, stems: [main] });
    console.log(`index: ${describe(first)}; ${megabytesIn(home).toFixed(0)} MB on disk`);
    for (const strategy of ['guided', 'sea', 'random'] as const) {
      const { startUp, steps, peakMegabytes } = measure({ home, stems: [main], strategy });
      const ms = (share: number): string =>
        (1000 * steps.toSorted((a, b) => a - b)[Math.floor(share * steps.length)]!).toFixed(0);
      console.log(
        `${strategy}: first question after ${startUp.toFixed(1)} s; a step takes ${ms(0.5)} ms (median of ` +
          `${steps.length}; 90th percentile ${ms(0.9)}); ${peakMegabytes.toFixed(0)} MB at the peak`,
      );
    }
    console.log(`a further file of ${ADDED}: ${describe(measure({ home, stems: [main, added] }))}`);
    return first.seconds;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function measure(task: Task): Measurement {
  const args = [...process.execArgv, join(import.meta.dirname, 'scale/measure.ts'), JSON.stringify(task)];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
}

function describe({ seconds, peakMegabytes, phases }: Measurement): string {
  const parts = Object.entries(phases).map(([phase, part]) => `${phase.toLowerCase()} ${part.toFixed(1)}`);
  return `${seconds.toFixed(1)} s (${parts.join(', ')}); ${peakMegabytes.toFixed(0)} MB at the peak`;
}

function megabytesIn(folder: string): number {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return sum(names.map((name) => statSync(join(folder, name)).size)) / 1e6;
}
