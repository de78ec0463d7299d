import { expect, test } from 'vitest';
import { correlation, pairedDifference } from './paired.js';

const pairs = (wins, losses, ties) => [...Array(wins).fill([1]), ...Array(losses).fill([-1]), ...Array(ties).fill([0])];

test('is the exact McNemar test, with the interval of Agresti and Min', () => {
  const { n, value, interval, p } = pairedDifference(pairs(8, 2, 90));
  const half = (1.959964 * Math.sqrt(11 - 36 / 102)) / 102;
  expect({ n, value }).toEqual({ n: 100, value: 0.06 });
  expect(p).toBeCloseTo((2 * (1 + 10 + 45)) / 1024, 12);
  expect(interval[0]).toBeCloseTo(6 / 102 - half, 6);
  expect(interval[1]).toBeCloseTo(6 / 102 + half, 6);
});

test('copes with no disagreement, and with thousands', () => {
  expect(pairedDifference(pairs(0, 0, 50)).p).toBe(1);
  expect(pairedDifference(pairs(2062, 1938, 0)).p).toBeCloseTo(0.0518, 3);
});

test('gains no certainty from copies within a cluster', () => {
  const single = pairedDifference(pairs(8, 2, 10));
  const tripled = pairedDifference(pairs(8, 2, 10).map(([one]) => [one, one, one]));
  expect(tripled.p).toBe(single.p);
  expect(tripled.interval[0]).toBeCloseTo(single.interval[0], 12);
});

test('weighs a cluster by how much it changed', () => {
  // Of the 32 ways to sign 2, 2, 2, 2 and 1, two add up to 7 or more, and two to -7 or less.
  expect(pairedDifference([...Array(4).fill([1, 1]), [-1, 0]]).p).toBeCloseTo(4 / 32, 12);
});

test('gives no correlation where one side never varies', () => {
  expect(correlation([1, 1, 0, 0], [1, 0, 0, 0])).toBeCloseTo(1 / Math.sqrt(3), 12);
  expect(correlation([1, 1], [1, 0])).toBeNull();
});
