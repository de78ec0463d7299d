import type { ScoredSet } from '../../ood/bench/scored-set.js';
import type { OodMethod } from '../../ood/methods/names.js';
import { quantiles } from '../../stats/bootstrap.js';
import { rocCurve } from '../../stats/roc.js';
import type { Block, LinePoint } from '../page.js';
import { rounded } from './frame.js';
import { histogram } from './histogram.js';

const CURVE_POINTS = 300;
/** A few far scores would squeeze the rest into one bar. */
const TAIL = 0.02;

/** `sets` begins with the in-distribution one, which so has the same colour in every chart. */
export function scoreCharts(sets: readonly ScoredSet[], method: OodMethod, threshold?: number): Block[] {
  const scoresOf = ({ scores }: ScoredSet): number[] => scores[method] ?? [];
  const ends = [
    ...quantiles(sets.flatMap(scoresOf), [TAIL / sets.length, 1 - TAIL]),
    ...(threshold === undefined ? [] : [threshold]),
  ];
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const distribution: Block = {
    type: 'lines',
    style: 'bars',
    isHalf: sets.length > 1,
    title: 'Score distributions',
    x: { label: `Score by ${method}` },
    y: { label: 'Share of the set', isShare: true },
    series: sets.map((set, index) => ({ name: nameOf(set, index), points: histogram(scoresOf(set), low, high) })),
    marker: threshold === undefined ? undefined : { x: threshold, label: 'threshold' },
    note: 'A higher score means further from the distribution. The bars at either end hold all that lies beyond.',
  };
  if (sets.length === 1) return [distribution];
  const curveOf = (set: ScoredSet): LinePoint[] => {
    const curve = rocCurve({ negatives: scoresOf(sets[0]!), positives: scoresOf(set) });
    const stride = Math.ceil(curve.length / CURVE_POINTS);
    const kept = curve.filter((_, index) => (curve.length - 1 - index) % stride === 0);
    return [
      [0, 0],
      ...kept.map((point): LinePoint => [rounded(point.falsePositiveRate), rounded(point.truePositiveRate)]),
    ];
  };
  return [
    distribution,
    {
      type: 'lines',
      style: 'roc',
      isHalf: true,
      title: 'ROC curves',
      x: { label: 'False alarms', isShare: true, domain: [0, 1] },
      y: { label: 'Detected', isShare: true, domain: [0, 1] },
      series: sets.map((set, index) => ({ name: set.name, points: index === 0 ? [] : curveOf(set) })),
      note: 'The diagonal is chance.',
    },
  ];
}

export function trajectoryChart(sets: readonly ScoredSet[]): Block {
  return {
    type: 'lines',
    x: { label: 'Layer' },
    y: { label: 'Distance from the fitted inputs' },
    series: sets.map((set, index) => ({
      name: nameOf(set, index),
      points: set.trajectory.map(([low, median, high], layer) => [layer, rounded(median), rounded(low), rounded(high)]),
    })),
    note: 'The median of each set, in a band that holds its middle half. Trajectory volatility is how much one input’s distance jumps from layer to layer.',
  };
}

function nameOf({ name }: ScoredSet, index: number): string {
  return index === 0 ? `${name} (in distribution)` : name;
}
