import type { Random } from './random.js';

export type Interval = [low: number, high: number];

const RESAMPLES = 1000;

/** As many draws as there are items, with replacement. */
export function resample<Item>(items: readonly Item[], random: Random): Item[] {
  return items.map(() => random.pick(items));
}

/** The 95% percentile interval of each figure that `draw` takes from a fresh resample. */
export function bootstrap<Figure extends string>(draw: () => Record<Figure, number>): Record<Figure, Interval> {
  const draws = Array.from({ length: RESAMPLES }, draw);
  const intervals = (Object.keys(draws[0]!) as Figure[]).map((figure) => {
    const values = draws.map((figures) => figures[figure]);
    return [figure, quantiles(values, [0.025, 0.975])];
  });
  return Object.fromEntries(intervals);
}

/** Interpolates between the two nearest values. */
export function quantiles(values: readonly number[], shares: readonly number[]): number[] {
  const sorted = Float64Array.from(values).sort();
  return shares.map((share) => {
    const position = share * (sorted.length - 1);
    const [below, above] = [sorted[Math.floor(position)]!, sorted[Math.ceil(position)]!];
    return below + (above - below) * (position % 1);
  });
}
