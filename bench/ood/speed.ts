import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { oodFit, oodScore, type Trace, type TraceRequest } from '../../src/index.js';
import { readDetector } from '../../src/ood/detector-file.js';
import { scoreTrace } from '../../src/ood/methods/scorer.js';
import { Random } from '../../src/stats/random.js';
import { type Setting, writeInputs } from './separation.js';

const COUNT = 10_000;
/** The shape of SmolLM2-135M's traces. Their values make no difference to the time. */
const [LAYERS, WIDTH] = [30, 576];

/** Times TV on 10,000 stored traces, and watches memory while they are scored. The store takes 1.4 GB meanwhile. */
export async function speed({ folder }: Setting): Promise<void> {
  const random = new Random(0);
  const states = (): Float32Array[] =>
    Array.from({ length: LAYERS }, () => new Float32Array(WIDTH).map(() => random.next()));
  const usage = { inputTokens: 0, outputTokens: 0 };
  const pool = Array.from({ length: 100 }, (): Trace => {
    return { text: '', promptStates: states(), replyStates: states(), logProbs: [0], usage };
  });
  const model = { name: 'noise', trace: async (requests: TraceRequest[]) => requests.map(() => random.pick(pool)) };

  const home = mkdtempSync(join(folder, 'speed-'));
  const texts = Array.from({ length: COUNT }, (_, index) => `Input ${index}`);
  const [detector, inputs] = [join(home, 'detector.json'), writeInputs(home, 'inputs', texts)];
  const scoreAll = async (): Promise<number[]> => {
    const peaks: number[] = [];
    for await (const { line } of oodScore({ home, model, detector, inputs })) {
      const fifth = Math.floor((5 * (line - 1)) / COUNT);
      if (line % 100 === 0) peaks[fifth] = Math.max(peaks[fifth] ?? 0, Math.round(process.memoryUsage.rss() / 1e6));
    }
    return peaks;
  };
  try {
    await oodFit({ home, model, id: inputs, maxExamples: 100, method: 'tv', out: detector });
    const { scorer } = await readDetector(detector);
    await scoreAll();
    const alone = await timed(() => texts.map((_, index) => scoreTrace(scorer, pool[index % pool.length]!)));
    const stored = await timed(scoreAll);
    console.log(`TV on ${COUNT} traces in memory: ${alone.seconds.toFixed(2)} s`);
    console.log(
      `From the store: ${stored.seconds.toFixed(2)} s, ${(stored.seconds / alone.seconds).toFixed(1)} times that`,
    );
    console.log(`Peak memory in each fifth of the inputs: ${stored.result.join(', ')} MB`);
  } finally {
    rmSync(home, { recursive: true });
  }
}

async function timed<Result>(work: () => Result | Promise<Result>): Promise<{ result: Result; seconds: number }> {
  const start = performance.now();
  const result = await work();
  return { result, seconds: (performance.now() - start) / 1000 };
}
