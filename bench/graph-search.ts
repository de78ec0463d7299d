// npm run bench -- graph-search <graph> [budget] [strategies] [home] [--no-confirm]: the strategies over three seeds.
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { loadAnswers } from '../src/asking/answers.js';
import { likelihoodAsker } from '../src/asking/formats/likelihood.js';
import { formatRate, percent, table } from '../src/cli/format.js';
import { discover } from '../src/discover/discover.js';
import type { DiscoverOptions } from '../src/discover/options.js';
import { errorRateOf } from '../src/discover/rates.js';
import { withCache } from '../src/models/cache.js';
import { type Model, withCapability } from '../src/models/model.js';
import { openModel } from '../src/models/open.js';
import { modelOptions } from '../src/models/settings.js';
import type { Answer } from '../src/record/answer.js';
import { answerIndexOf } from '../src/record/wording.js';
import { Random } from '../src/stats/random.js';
import { type Rate, rate } from '../src/stats/rate.js';
import { argmax, sum } from '../src/stats/sums.js';
import { Store } from '../src/store/store.js';
import { SMALL_MODEL } from '../test/support/cli.js';

const SEEDS = [1, 2, 3];
const CHANCE = 0.75;
const LEAST_HEADROOM = 0.03;
const SHOWN_ALONE = 600;

export default async function graphSearch(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    allowNegative: true,
    options: { confirm: { type: 'boolean', default: true }, dtype: { type: 'string', default: 'float32' } },
  });
  const [path, budget = '250', names = 'random,guided,mcts,degree', folder] = positionals;
  if (path === undefined) throw new Error('Name a graph file.');
  const home = folder ?? mkdtempSync(join(tmpdir(), 'lacuna-bench-'));
  const settings = modelOptions.parse({ dtype: values.dtype });
  const model = await openModel(SMALL_MODEL, { settings, use: 'language' });
  const store = new Store({ home });
  const rows = [
    ['Strategy', 'Misses in the search', 'By seed', 'Headroom', 'Gaps', 'Most common tail', 'Options alone'],
  ];
  let random: number | undefined;
  try {
    for (const strategy of names.split(',') as DiscoverOptions['strategy'][]) {
      const runs = [];
      for (const seed of SEEDS) {
        runs.push(
          await discover({
            paths: [path],
            graph: true,
            model,
            checker: 'none',
            strategy,
            confirm: values.confirm,
            budget: Number(budget),
            seed,
            home,
          }),
        );
      }
      const answers = runs.flatMap(({ run }) => loadAnswers(store, run)).filter(({ arm }) => arm === 'search');
      const misses = errorRateOf(answers);
      if (strategy === 'random') random = misses.value;
      const guessed = runs.map(({ graph }) => graph!.mostCommonTail.search);
      const isControlled = strategy === 'random' || strategy === 'guided';
      rows.push([
        strategy!,
        formatRate(misses),
        runs.map(({ searchErrorRate }) => percent(searchErrorRate.value)).join(' '),
        random === undefined || random > CHANCE - LEAST_HEADROOM
          ? ''
          : percent((misses.value - random) / (CHANCE - random)),
        runs.map(({ gaps }) => gaps).join(' '),
        percent(sum(guessed.map(({ n, value }) => n * value)) / answers.length),
        isControlled ? formatRate(await optionsAlone(withCache(model, store), answers)) : '',
      ]);
      console.error(rows.at(-1)!.join(' | '));
    }
  } finally {
    store.close();
    await model.close();
  }
  console.log(table(rows).join('\n'));
}

/** The subject's accuracy when it sees no question. */
async function optionsAlone(model: Model, answers: readonly Answer[]): Promise<Rate> {
  const cloze = { before: 'Answer: ', after: '.' };
  const questions = new Random('alone')
    .sample(answers, SHOWN_ALONE)
    .map(({ probe, wording }) => ({ probe, wording: { ...wording, cloze } }));
  const replies = await likelihoodAsker(withCapability(model, 'score', 'the subject')).ask(questions);
  const right = questions.filter(({ wording }, at) => argmax(replies[at]!.probabilities!) === answerIndexOf(wording));
  return rate(right.length, questions.length);
}
