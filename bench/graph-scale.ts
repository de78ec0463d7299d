// npm run bench -- graph-scale [edges] [strategy]: the peak memory of loading and searching a large graph, with a stand-in subject.
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { discover } from '../src/discover/discover.js';
import type { CustomModel } from '../src/models/source.js';
import { Random } from '../src/stats/random.js';

const RELATIONS = 50;
const HUB_SHARE = 0.1;

export default async function graphScale([size = '1000000', strategy = 'guided']: string[]): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), 'lacuna-bench-'));
  const path = join(home, 'graph.tsv');
  const random = new Random('scale');
  const model: CustomModel = {
    name: 'guesser',
    score: async (requests) =>
      requests.map(({ continuations }) => ({
        usage: { inputTokens: 0, outputTokens: 0 },
        logProbs: continuations.map(() => -10 * random.next()),
      })),
  };
  try {
    writeGraph(path, Number(size), random);
    const before = process.cpuUsage().user;
    const { graph, asked } = await discover({
      paths: [path],
      graph: true,
      model,
      strategy: strategy as 'guided',
      budget: 1000,
      home,
    });
    const seconds = (process.cpuUsage().user - before) / 1e6;
    console.log(`${graph!.edges} edges, ${graph!.entities} entities, ${asked} prompts by ${strategy}`);
    console.log(`${seconds.toFixed(0)} s of CPU, ${Math.round(process.resourceUsage().maxRSS / 1024)} MiB at the peak`);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

/** Half as many names as edges, tails of very uneven popularity, and one hub that has a tenth of the edges. */
function writeGraph(path: string, edges: number, random: Random): void {
  const name = (share: number): string => `Entity number ${Math.floor((share * edges) / 2)}`;
  const row = (): string =>
    random.next() < HUB_SHARE
      ? `The hub\trelation 0\t${name(random.next())}\n`
      : `${name(random.next())}\trelation ${random.int(RELATIONS)}\t${name(random.next() ** 3)}\n`;
  for (let written = 0; written < edges; written += 10_000) {
    appendFileSync(path, Array.from({ length: Math.min(10_000, edges - written) }, row).join(''));
  }
}
