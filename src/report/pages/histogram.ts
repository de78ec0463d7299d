import type { LinePoint } from '../page.js';
import { rounded } from './frame.js';

const BINS = 24;

/** The outline of the share of values in each bin. A value beyond either end counts in the bin at that end. */
export function histogram(values: readonly number[], low: number, high: number): LinePoint[] {
  const width = (high - low) / BINS || 1;
  const counts = new Array<number>(BINS).fill(0);
  for (const value of values) counts[Math.max(0, Math.min(BINS - 1, Math.floor((value - low) / width)))]!++;
  return counts.flatMap((count, bin) =>
    [bin, bin + 1].map((edge): LinePoint => [low + edge * width, rounded(count / values.length)]),
  );
}
