// One measurement in a process of its own, so that the peak memory is its own. It prints a Measurement.
import { scoredText } from '../../src/asking/formats/likelihood.js';
import { type CustomModel, discover, indexCorpus, type Progress } from '../../src/index.js';
import { Random } from '../../src/stats/random.js';
import { loadQuestions } from '../../src/store/questions.js';
import { listRuns } from '../../src/store/runs.js';
import { Store } from '../../src/store/store.js';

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
  /** The processor seconds before the first question, and from each step's answers to the next step's questions. */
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

/** When each call began and ended. */
const calls: [number, number][] = [];
/** It knows half of the facts and guesses at the rest: a search does not go on looking where a subject is at chance. */
const model: CustomModel = {
  name: `half-knowing, for ${strategy} in ${process.pid}`,
  batchSize: 1000,
  isLocal: true,
  async score(requests) {
    const began = now();
    const keys = rightContinuations();
    const scores = requests.map(({ context, continuations }) => {
      const random = new Random(context);
      const known = random.next() < 0.5 ? keys.get(String(context)) : undefined;
      const logProbs = continuations.map((one) => (one === known ? 0 : -1 - 10 * random.next()));
      return { usage: { inputTokens: 0, outputTokens: 0 }, logProbs };
    });
    calls.push([began, now()]);
    return scores;
  },
};

let store: Store | undefined;
/** Of the questions that wait for a response, by their contexts. */
function rightContinuations(): Map<string, string> {
  store ??= new Store({ home });
  const open = loadQuestions(store, listRuns(store)[0]!.id).filter(({ response }) => !response);
  return new Map(
    open.map(({ question: { wording } }) => {
      const { context, continuations } = scoredText({ wording });
      return [String(context), continuations[wording.options!.indexOf(wording.answer)]!];
    }),
  );
}

// Without confirmation, each step makes one call to the subject. 6 is the step of the default budget.
if (strategy)
  await discover({ home, paths, strategy, model, checker: 'none', confirm: false, budget: 400, stepSize: 6 });
else await indexCorpus({ home, paths, vectors: stems.map((stem) => `${stem}.npy`), onProgress });
onProgress({ phase: '' });

const measurement: Measurement = {
  seconds: now() - start,
  peakMegabytes: (process.resourceUsage().maxRSS * 1024) / 1e6,
  phases,
  startUp: (calls[0]?.[0] ?? start) - start,
  steps: calls.slice(1).map(([began], step) => began - calls[step]![1]),
};
console.log(JSON.stringify(measurement));
