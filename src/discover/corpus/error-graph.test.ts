import { expect, test } from 'vitest';
import { ErrorGraph } from './error-graph.js';

test.each([
  ['cumulative', true],
  ['direct', false],
  ['none', false],
] as const)('a source with a missed child and three known grandchildren, under %s pruning', (pruning, isPruned) => {
  const graph = new ErrorGraph(pruning, 0.5);
  graph.add('source', 1, []);
  expect(graph.isPruned('source')).toBe(false);
  graph.add('child', 1, ['source']);
  for (const key of ['a', 'b', 'c']) graph.add(key, 0, ['child']);
  expect(graph.isPruned('source')).toBe(isPruned);
});

test('a descendant that is reached by two paths counts once', () => {
  const graph = new ErrorGraph('cumulative', 0.6);
  graph.add('source', 1, []);
  graph.add('left', 1, ['source']);
  graph.add('right', 1, ['source']);
  graph.add('both', 0, ['left', 'right']);
  expect(graph.isPruned('source')).toBe(false);
});
