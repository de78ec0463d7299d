// How many errors each strategy finds when a simulated subject fails on one topic of vital-leads.jsonl.
import { parseArgs } from 'node:util';
import { sum } from '../src/stats/sums.js';
import { DATA } from '../test/support/data-folder.js';
import { topicErrorsFound } from '../test/support/topic-subject.js';

export default async function findWeakTopic(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: {
      home: { type: 'string', default: '.lacuna' },
      topics: { type: 'string', default: 'Technology,History,Physical sciences' },
      budget: { type: 'string', default: '1000' },
      embedder: { type: 'string' },
    },
  });
  const { home, embedder } = values;
  const found = { random: [] as number[], sea: [] as number[], guided: [] as number[] };
  for (const [seed, topic] of values.topics.split(',').entries()) {
    for (const strategy of ['random', 'sea', 'guided'] as const) {
      const trial = { data: DATA, home, embedder, topic, strategy, seed, budget: Number(values.budget) };
      found[strategy].push(await topicErrorsFound(trial));
    }
    console.log(
      `${topic}: ${Object.entries(found)
        .map(([name, counts]) => `${name} ${counts.at(-1)}`)
        .join(', ')}`,
    );
  }
  for (const strategy of ['sea', 'guided'] as const) {
    console.log(`${strategy}: ${(sum(found[strategy]) / sum(found.random)).toFixed(1)} times as many as random`);
  }
}
