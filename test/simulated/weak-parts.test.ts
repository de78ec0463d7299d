import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeDiscovery } from '../../src/cli/summaries/discover.js';
import { type DiscoverSummary, discover, report } from '../../src/index.js';
import { Random } from '../../src/stats/random.js';
import { groupedTriples, groupOf, searchUnknowns } from '../support/claims.js';
import { skewedTriples } from '../support/graph-subject.js';
import { scratch } from '../support/scratch.js';
import { EXAMPLES, simulatedScorer } from '../support/simulated.js';

const [skewed, grouped] = [skewedTriples(), groupedTriples()];

const weakIn = ({ graph }: DiscoverSummary) => ({
  relations: graph.byRelation.flatMap(({ isWeak, relation }) => (isWeak ? [relation] : [])).sort(),
  communities: graph.byCommunity.flatMap(({ isWeak, hubs }) => (isWeak ? [hubs.join(', ')] : [])),
});

/** What the terminal and the report say. */
async function printed(home: string, summary: DiscoverSummary): Promise<[string, string]> {
  const { path } = await report({ home, runs: [summary.run] });
  return [describeDiscovery(summary).join('\n'), readFileSync(path, 'utf8')];
}

test.each([
  ['guided', 1],
  ['guided', 2],
  ['mcts', 3],
  ['random', 4],
] as const)('a subject that errs at random has no weak part under %s, seed %i', async (strategy, seed) => {
  const home = scratch();
  const summary = await searchUnknowns(grouped, () => 0.4, { home, strategy, seed });
  expect(weakIn(summary)).toEqual({ relations: [], communities: [] });
  for (const text of await printed(home, summary)) {
    expect(text).toContain('No relation is missed more often than the rest');
    expect(text).toContain('No community is missed more often than the rest');
    expect(text).not.toMatch(/\bweak(?:est)? (?:relation|communit|path)/i);
  }
});

test('a search that finds the rare tails makes no relation look weak', async () => {
  const unknown = ({ tail }) => (Number(/\d+/.exec(tail)) > 12 ? 0.9 : 0.1);
  const summary = await searchUnknowns(skewed, unknown, { home: scratch(), seed: 1 });
  expect(summary.liftInterval[0]).toBeGreaterThan(1);
  expect(weakIn(summary)).toEqual({ relations: [], communities: [] });
});

test('a relation that is missed at 60%, against 20% elsewhere, is named alone', async () => {
  const home = scratch();
  const summary = await searchUnknowns(grouped, ({ relation }) => (relation === 'klink' ? 0.8 : 0.27), {
    home,
    seed: 1,
    // With half as many prompts, three runs in ten miss it.
    budget: 600,
  });
  expect(weakIn(summary)).toEqual({ relations: ['klink'], communities: [] });
  const [terminal, page] = await printed(home, summary);
  expect(terminal).toMatch(/Weakest relations.*\n.*Random probes.*\n {2}klink .*\n\nNo community/);
  expect(page).toContain('The weakest relation is “klink”');
});

test('two weak relations are both named, though the search asks little else', async () => {
  const weak = ['harbor', 'mentor'];
  const unknown = ({ relation }) => (weak.includes(relation) ? 1 : 0.15);
  expect(weakIn(await searchUnknowns(skewed, unknown, { home: scratch(), seed: 1 })).relations).toEqual(weak);
});

test('a weak community is named', async () => {
  const home = scratch();
  const summary = await searchUnknowns(grouped, ({ head }) => (groupOf(head) === 3 ? 1 : 0.2), { home, seed: 1 });
  const { relations, communities } = weakIn(summary);
  expect({ relations, communities }).toEqual({ relations: [], communities: [expect.stringMatching(/^[a-t]3n/)] });
  const [terminal, page] = await printed(home, summary);
  expect(terminal).toContain('Weakest communities');
  expect(page).toContain(`The weakest community is “${communities[0]}”`);
});

test('the lift of each kind is printed with its interval', async () => {
  const home = scratch();
  const { model } = simulatedScorer(({ context, continuations }) =>
    continuations.map((option) => -new Random(context, option).next()),
  );
  const summary = await discover({ home, paths: [EXAMPLES], model, embedder: 'lexical', budget: 200 });
  const measured = Object.values(summary.byKind).filter(({ lift }) => lift);
  expect(measured.length).toBeGreaterThan(1);
  for (const text of await printed(home, summary)) {
    for (const {
      lift,
      liftInterval: [low, high],
    } of measured) {
      expect(text).toContain(`${lift.toFixed(2)} (${low.toFixed(2)} to ${high.toFixed(2)})`);
    }
  }
});
