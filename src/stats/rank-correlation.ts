import type { Interval } from './bootstrap.js';
import { Z_95 } from './rate.js';
import { dot } from './sums.js';

export interface RankCorrelation {
  n: number;
  value: number;
  interval: Interval;
}

/** Spearman's, with Bonett and Wright's 95% interval. Null for fewer than four pairs, or a side that never varies. */
export function rankCorrelation(first: readonly number[], second: readonly number[]): RankCorrelation | null {
  const [a, b, n] = [centredRanks(first), centredRanks(second), first.length];
  const scale = Math.sqrt(dot(a, a) * dot(b, b));
  if (n < 4 || scale === 0) return null;
  const value = Math.max(-1, Math.min(1, dot(a, b) / scale));
  const half = Z_95 * Math.sqrt((1 + value ** 2 / 2) / (n - 3));
  return { n, value, interval: [Math.tanh(Math.atanh(value) - half), Math.tanh(Math.atanh(value) + half)] };
}

/** Equal values share the mean of their ranks. */
function centredRanks(values: readonly number[]): number[] {
  const spans = new Map<number, [first: number, last: number]>();
  for (const [rank, value] of values.toSorted((a, b) => a - b).entries()) {
    spans.set(value, [spans.get(value)?.[0] ?? rank, rank]);
  }
  return values.map((value) => (spans.get(value)![0] + spans.get(value)![1] - (values.length - 1)) / 2);
}
