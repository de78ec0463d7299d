import { Z_95 } from './rate.js';
import { mean, sum } from './sums.js';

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
    p: signTest(totals.filter((total) => total > 0).length, totals.filter((total) => total < 0).length),
  };
}

/** Pearson's r, or null where either side never varies. */
export function correlation(a: readonly number[], b: readonly number[]): number | null {
  const [meanA, meanB] = [mean(a), mean(b)];
  const spread = Math.sqrt(sum(a.map((value) => (value - meanA) ** 2)) * sum(b.map((value) => (value - meanB) ** 2)));
  return spread === 0 ? null : sum(a.map((value, index) => (value - meanA) * (b[index]! - meanB))) / spread;
}

/** The binomial terms are built in logarithms, since 2⁻ⁿ underflows beyond a thousand pairs. */
function signTest(wins: number, losses: number): number {
  const n = wins + losses;
  let logTerm = -n * Math.LN2;
  let tail = 0;
  for (let k = 0; k <= Math.min(wins, losses); k++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log((n - k) / (k + 1));
  }
  return Math.min(1, 2 * tail);
}
