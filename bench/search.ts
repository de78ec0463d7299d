// The strategies against each other on Wikipedia, and whether the options alone give the answer away.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { formatRate, percent, table } from '../src/cli/format.js';
import { discover, type ExportedAnswer, exportAnswers } from '../src/index.js';
import { groupBy } from '../src/lists.js';
import { openModel } from '../src/models/open.js';
import { type ModelSettings, modelOptions } from '../src/models/settings.js';
import { Random } from '../src/stats/random.js';
import { clusteredRate, type Rate, rate } from '../src/stats/rate.js';
import { argmax } from '../src/stats/sums.js';
import { SMALL_MODEL } from '../test/support/cli.js';
import { DATA } from '../test/support/data-folder.js';

const CHANCE = 0.75;

export default async function compareStrategies(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    allowNegative: true,
    options: {
      corpus: { type: 'string', default: join(DATA, 'corpus/wikipedia.jsonl') },
      home: { type: 'string', default: '.lacuna' },
      budget: { type: 'string', default: '3000' },
      seeds: { type: 'string', default: '1,2,3' },
      strategies: { type: 'string', default: 'random,sea,guided' },
      dtype: { type: 'string', default: 'float32' },
      candidates: { type: 'string' },
      confirm: { type: 'boolean', default: true },
      'baseline-share': { type: 'string', default: '0.2' },
      'options-alone': { type: 'string', default: '400' },
    },
  });
  const { home, confirm } = values;
  const modelSettings = modelOptions.parse({ dtype: values.dtype });
  const { dtype } = modelSettings;
  const settings = { paths: [values.corpus], model: SMALL_MODEL, dtype, checker: 'none', home, confirm };
  const sizes = { budget: Number(values.budget), baselineShare: Number(values['baseline-share']) };
  const candidates = values.candidates === undefined ? undefined : Number(values.candidates);
  const arms = new Map<string, ExportedAnswer[]>();
  for (const strategy of values.strategies.split(',') as ('random' | 'sea' | 'guided')[]) {
    for (const seed of values.seeds.split(',').map(Number)) {
      const summary = await discover({ ...settings, ...sizes, candidates, strategy, seed });
      console.log(`${strategy}, seed ${seed}: ${formatRate(summary.searchErrorRate)}, ${summary.gaps} gaps`);
      const answers = await exportAnswers({ home, run: summary.run });
      arms.set(strategy, [...(arms.get(strategy) ?? []), ...answers.filter(({ arm }) => arm === 'search')]);
      // A seed's baseline is the same for every strategy.
      if (strategy === values.strategies.split(',')[0]) {
        arms.set('baseline', [...(arms.get('baseline') ?? []), ...answers.filter(({ arm }) => arm === 'baseline')]);
      }
    }
  }
  printErrors(arms);
  await printOptionsAlone(arms, Number(values['options-alone']), modelSettings);
}

function errorOf(answers: readonly ExportedAnswer[]): Rate {
  return clusteredRate(
    answers,
    ({ outcome }) => outcome !== 'correct',
    ({ source }) => source,
  );
}

function printErrors(arms: Map<string, ExportedAnswer[]>): void {
  const random = arms.get('random') ?? arms.get('baseline')!;
  const rows = [...arms].flatMap(([name, answers]) =>
    [['all', answers] as const, ...groupBy(answers, ({ kind }) => kind)].map(([kind, own]) => {
      const base = errorOf(random.filter((answer) => kind === 'all' || answer.kind === kind)).value;
      const error = errorOf(own);
      return [
        name,
        kind,
        percent(own.length / answers.length),
        String(new Set(own.map(({ question }) => question)).size),
        formatRate(error),
        (error.value / base).toFixed(2),
        base < CHANCE ? percent((error.value - base) / (CHANCE - base)) : 'none',
      ];
    }),
  );
  console.log(table([['Arm', 'Kind', 'Share', 'Different', 'Error', 'Lift', 'Headroom'], ...rows]).join('\n'));
}

async function printOptionsAlone(
  arms: Map<string, ExportedAnswer[]>,
  count: number,
  settings: ModelSettings,
): Promise<void> {
  if (count === 0) return;
  const model = await openModel(SMALL_MODEL, { settings, use: 'language' });
  for (const [name, answers] of arms) {
    const sample = new Random(name).sample([...new Map(answers.map((one) => [one.question, one])).values()], count);
    const scores = await model.score!(
      sample.map(({ options }) => ({ context: 'Answer:', continuations: options.map((option) => ` ${option}`) })),
    );
    const right = sample.filter(({ answer }, index) => argmax(scores[index]!.logProbs) === answer);
    console.log(`${name}, shown the options alone: right on ${formatRate(rate(right.length, sample.length))}`);
  }
  await model.close();
}
