import { expect, test } from 'vitest';
import { Random } from './random.js';
import { clusteredRate, rate } from './rate.js';

test("Wilson's interval matches Newcombe's worked examples", () => {
  const rounded = (hits: number, n: number) => rate(hits, n).interval.map((end) => Number(end.toFixed(4)));
  expect(rounded(81, 263)).toEqual([0.2553, 0.3662]);
  expect(rounded(0, 20)).toEqual([0, 0.1611]);
});

test('no trials say nothing', () => {
  expect(rate(0, 0)).toEqual({ n: 0, value: 0, interval: [0, 1] });
});

test('clusters of one are independent trials', () => {
  const trials = [...Array(40).keys()];
  expect(clusteredRate(trials, (trial) => trial < 10, String)).toEqual(rate(10, 40));
});

test('the clustered interval covers the truth where the plain one does not', () => {
  const random = new Random(3);
  const covered = { clustered: 0, plain: 0 };
  for (let repeat = 0; repeat < 400; repeat++) {
    const trials = [...Array(40).keys()].flatMap((cluster) => {
      const chance = random.next() < 0.5 ? 0.05 : 0.75;
      return Array.from({ length: 6 }, () => ({ cluster, isHit: random.next() < chance }));
    });
    const clustered = clusteredRate(
      trials,
      ({ isHit }) => isHit,
      ({ cluster }) => cluster,
    );
    const covers = ([low, high]: number[]) => Number(low <= 0.4 && 0.4 <= high);
    covered.clustered += covers(clustered.interval);
    covered.plain += covers(rate(clustered.value * clustered.n, clustered.n).interval);
  }
  expect(covered.clustered / 400).toBeGreaterThan(0.92);
  expect(covered.plain / 400).toBeLessThan(0.8);
});
