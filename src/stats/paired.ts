import { Z_95 } from './rate.js';
import { mean, sum } from './sums.js';

const ROUNDING = 1e-9;

/** The mean of paired differences between two shares, with its 95% interval. */
export interface Difference {
  n: number;
  value: number;
  interval: [low: number, high: number];
  /** Two-sided: how often two equally good models would disagree at least this lopsidedly. */
  p: number;
}

/**
 * `clusters` holds the differences, each in [−1, 1], grouped so that the groups are independent. With one pair a
 * cluster, this is the exact McNemar test and the interval of Agresti and Min (2005), which adds half a pair to each
 * cell of the table.
 */
export function pairedDifference(clusters: readonly (readonly number[])[]): Difference {
  const n = sum(clusters.map((cluster) => cluster.length));
  if (n === 0) return { n, value: 0, interval: [-1, 1], p: 1 };
  const totals = clusters.map(sum);
  const size = n / clusters.length;
  const padded = n + 2 * size;
  const centre = sum(totals) / padded;
  const residuals = sum(clusters.map((cluster, index) => (totals[index]! - centre * cluster.length) ** 2));
  const half = (Z_95 * Math.sqrt(residuals + size ** 2 * (1 + 2 * centre ** 2))) / padded;
  return {
    n,
    value: sum(totals) / n,
    interval: [Math.max(-1, centre - half), Math.min(1, centre + half)],
    p: signFlipTest(totals),
  };
}

/** Pearson's r, or null where either side never varies. */
export function correlation(a: readonly number[], b: readonly number[]): number | null {
  const [meanA, meanB] = [mean(a), mean(b)];
  const spread = Math.sqrt(sum(a.map((value) => (value - meanA) ** 2)) * sum(b.map((value) => (value - meanB) ** 2)));
  return spread === 0 ? null : sum(a.map((value, index) => (value - meanA) * (b[index]! - meanB))) / spread;
}

/**
 * The exact chance of so lopsided a sum if each total were as likely to have the other sign. Totals are counted in
 * whole multiples of the smallest, and `chances[k]` is the chance that those with one sign add up to k.
 */
function signFlipTest(totals: readonly number[]): number {
  const changed = totals.filter((total) => Math.abs(total) > ROUNDING);
  const unit = changed.reduce((least, total) => Math.min(least, Math.abs(total)), Number.POSITIVE_INFINITY);
  const weightOf = (total: number): number => Math.round(Math.abs(total) / unit);
  const side = (sign: number): number => sum(changed.filter((total) => Math.sign(total) === sign).map(weightOf));
  const chances = new Float64Array(Math.min(side(1), side(-1)) + 1).fill(1, 0, 1);
  for (const weight of changed.map(weightOf)) {
    for (let k = chances.length - 1; k >= 0; k--)
      chances[k] = (chances[k]! + (k < weight ? 0 : chances[k - weight]!)) / 2;
  }
  return Math.min(1, 2 * sum([...chances]));
}
