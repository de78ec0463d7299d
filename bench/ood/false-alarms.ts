import { join } from 'node:path';
import { oodFit, oodScore } from '../../src/index.js';
import { openModel } from '../../src/models/open.js';
import { modelOptions } from '../../src/models/settings.js';
import { readAllInputs } from '../../src/ood/inputs.js';
import { Random } from '../../src/stats/random.js';
import { mean } from '../../src/stats/sums.js';
import { type Setting, writeInputs } from './separation.js';

const SPLITS = 20;

/** Fits a detector for 5% false alarms to 60% of MultiArith's questions, and scores the rest. */
export async function falseAlarms({ folder, data, options: { home, model: source } }: Setting): Promise<void> {
  const texts = [...new Set((await readAllInputs(join(data, 'math/MultiArith.jsonl'))).map(({ text }) => text))];
  const cut = Math.round(0.6 * texts.length);
  const detector = join(folder, 'detector.json');
  const model = await openModel(source, { settings: modelOptions.parse({}), use: 'language' });
  try {
    const shares: number[] = [];
    for (let seed = 0; seed < SPLITS; seed++) {
      const shuffled = new Random(seed).shuffle(texts);
      await oodFit({
        home,
        model,
        seed,
        id: writeInputs(folder, 'known', shuffled.slice(0, cut)),
        out: detector,
      });
      const inputs = writeInputs(folder, 'fresh', shuffled.slice(cut));
      const alarms: number[] = [];
      for await (const { verdict } of oodScore({ home, model, detector, inputs }))
        alarms.push(Number(verdict === 'out'));
      shares.push(100 * mean(alarms));
    }
    const [average, least, most] = [mean(shares), Math.min(...shares), Math.max(...shares)].map((share) =>
      share.toFixed(1),
    );
    console.log(`${average}% (single splits: ${least}% to ${most}%) of ${texts.length - cut} fresh inputs`);
  } finally {
    await model.close();
  }
}
