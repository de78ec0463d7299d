// One measurement in a process of its own, so that the peak memory is its own. It prints a Measurement.
import { type CustomModel, discover, indexCorpus, type Progress } from '../../src/index.js';
import { Random } from '../../src/stats/random.js';

export interface Task {
  home: string;
  stems: string[];
  /** A search with this strategy. Without one, the files are indexed. */
  strategy?: 'guided' | 'sea' | 'random';
}

export interface Measurement {
  seconds: number;
  peakMegabytes: number;
  /** The processor seconds of each phase. */
  phases: Record<string, number>;
  /** The processor seconds before the first question, and from each step's questions to the next step's. */
  startUp: number;
  steps: number[];
}

const { home, stems, strategy }: Task = JSON.parse(process.argv[2]!);
const paths = stems.map((stem) => `${stem}.jsonl`);
const now = (): number => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
const start = now();

const phases: Record<string, number> = {};
let current = { phase: 'Reading files', since: start };
function onProgress({ phase }: Progress): void {
  phases[current.phase] = (phases[current.phase] ?? 0) + now() - current.since;
  current = { phase, since: now() };
}

const calls: number[] = [];
const random = new Random('scale');
const model: CustomModel = {
  name: `guesser for ${strategy}`,
  batchSize: 1000,
  isLocal: true,
  async score(requests) {
    calls.push(now());
    const usage = { inputTokens: 0, outputTokens: 0 };
    return requests.map(({ continuations }) => ({ usage, logProbs: continuations.map(() => -10 * random.next()) }));
  },
};

// Without confirmation, each step makes one call to the subject. 6 is the step of the default budget.
if (strategy)
  await discover({ home, paths, strategy, model, checker: 'none', confirm: false, budget: 400, stepSize: 6 });
else await indexCorpus({ home, paths, vectors: stems.map((stem) => `${stem}.npy`), onProgress });
onProgress({ phase: '' });

const measurement: Measurement = {
  seconds: now() - start,
  peakMegabytes: (process.resourceUsage().maxRSS * 1024) / 1e6,
  phases,
  startUp: (calls[0] ?? start) - start,
  steps: calls.slice(1).map((time, step) => time - calls[step]!),
};
console.log(JSON.stringify(measurement));
