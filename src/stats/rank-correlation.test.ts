import { expect, test } from 'vitest';
import { rankCorrelation } from './rank-correlation.js';

test("matches SciPy's spearmanr, ties included", () => {
  const { value, interval } = rankCorrelation([1, 2, 2, 5, 7, 7, 9, 4], [1, 1, 0, 1, 0, 0, 0, 1]);
  expect(value).toBeCloseTo(-0.607373393411656, 12);
  expect(interval).toEqual([expect.closeTo(-0.93, 2), expect.closeTo(0.24, 2)]);
});

test('is null, not NaN, when one side never varies', () => {
  expect(rankCorrelation([1, 2, 3, 4], [0, 0, 0, 0])).toBeNull();
});
