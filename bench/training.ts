// npm run bench -- training [model]: what a token costs in training, as a multiple of what it costs to score.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { asTrainable, withCapability } from '../src/models/model.js';
import { openModel } from '../src/models/open.js';
import { modelOptions } from '../src/models/settings.js';
import { Random } from '../src/stats/random.js';
import { sum } from '../src/stats/sums.js';
import { SMALL_MODEL } from '../test/support/cli.js';

const EXAMPLES = 48;

export default async function training([name = SMALL_MODEL]: string[]): Promise<void> {
  const random = new Random('training');
  // No two begin alike, so that scoring and training read the same number of tokens.
  const word = (): string => random.sample([...'abcdefghijklmnopqrstuvwxyz'], 6).join('');
  const texts = Array.from({ length: 2 * EXAMPLES }, () => ({ prompt: `${word()} was born in`, answer: ' Oslo' }));
  const model = asTrainable(await openModel(name, { settings: modelOptions.parse({}), use: 'language' }));
  const folder = mkdtempSync(join(tmpdir(), 'lacuna-bench-'));
  try {
    const { score } = withCapability(model, 'score', 'the subject');
    const requests = texts.map(({ prompt, answer }) => ({ context: prompt, continuations: [answer] }));
    await score(requests.slice(0, 4));
    const scoring = await timed(() => score(requests));
    const stages = [{ examples: texts.slice(0, EXAMPLES), epochs: 1 }];
    const anchors = texts.slice(EXAMPLES);
    const whole = await timed(() => model.train({ stages, anchors, folder: join(folder, 'adapter') }));

    const { curve } = whole.result;
    const [tokens, seconds] = [sum(curve.map((step) => step.tokens)), sum(curve.map((step) => step.seconds))];
    console.log(`Training reads ${Math.round(tokens / seconds)} tokens a second.`);
    console.log(`Its steps take ${(seconds / scoring.seconds).toFixed(2)} times as long as scoring the same texts.`);
    console.log(`Reading the anchors, whitening and saving take ${(whole.seconds - seconds).toFixed(1)} s more.`);
  } finally {
    await model.close();
    rmSync(folder, { recursive: true });
  }
}

async function timed<Result>(work: () => Promise<Result>): Promise<{ result: Result; seconds: number }> {
  const start = performance.now();
  const result = await work();
  return { result, seconds: (performance.now() - start) / 1000 };
}
