import { type Classes, rocCurve } from '../stats/roc.js';
import { argmax } from '../stats/sums.js';

/** An input is flagged when its score lies above the threshold. */
export type ThresholdRule = 'conformal' | 'youden';

/** Keeps 0.29 × 100 from rounding down to 28. */
const ROUNDING = 1e-9;

/** The chance that an in-distribution input scores this high, given the scores of held-out ones. */
export function pValue(heldOut: readonly number[], score: number): number {
  return (1 + heldOut.filter((other) => other >= score).length) / (heldOut.length + 1);
}

/** The fewest held-out scores with which the threshold is their `alarms`-th highest. */
export function heldOutNeeded(falseAlarmRate: number, alarms = 1): number {
  return Math.ceil(alarms / falseAlarmRate - ROUNDING) - 1;
}

/** A score lies above this when its p-value is at most the rate. With too few held-out scores, none does. */
export function conformalThreshold(heldOut: readonly number[], falseAlarmRate: number): number {
  const alarms = Math.floor(falseAlarmRate * (heldOut.length + 1) + ROUNDING);
  return heldOut.toSorted((a, b) => b - a)[alarms - 1] ?? Number.POSITIVE_INFINITY;
}

/** Where detections exceed false alarms by most (Youden's index), halfway between two neighbouring scores. */
export function youdenThreshold(classes: Classes): number {
  const curve = rocCurve(classes);
  const best = argmax(curve.map((point) => point.truePositiveRate - point.falsePositiveRate));
  const below = curve[best + 1];
  // The last point flags everything. It is the best only when the scores tell nothing, and then nothing is flagged.
  return below ? (curve[best]!.score + below.score) / 2 : curve[0]!.score;
}
