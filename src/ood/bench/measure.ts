import type { Interval } from '../../stats/bootstrap.js';
import type { Random } from '../../stats/random.js';
import { type RankCorrelation, rankCorrelation } from '../../stats/rank-correlation.js';
import { type Rate, rate } from '../../stats/rate.js';
import { type Classes, separation, separationIntervals } from '../../stats/roc.js';
import { sum } from '../../stats/sums.js';
import { conformalThreshold, heldOutNeeded, youdenThreshold } from '../threshold.js';

export interface AtThreshold {
  /** In-distribution inputs that were flagged. */
  falseAlarms: Rate;
  /** Out-of-distribution inputs that were flagged. */
  detected: Rate;
  /** Right verdicts, over both. */
  accuracy: Rate;
}

export interface Measures {
  auroc: number;
  aurocInterval: Interval;
  fpr95: number;
  fpr95Interval: Interval;
  /** Null when there are too few inputs to set a threshold on half of them. */
  conformal: AtThreshold | null;
  youden: AtThreshold | null;
}

/** Out-of-distribution inputs are the positives. */
export function measure(classes: Classes, falseAlarmRate: number, random: Random): Measures {
  const { auroc, fpr95 } = separation(classes);
  const intervals = separationIntervals(classes, random);
  const conformal = ({ negatives }: Classes): number => conformalThreshold(negatives, falseAlarmRate);
  return {
    auroc,
    aurocInterval: intervals.auroc,
    fpr95,
    fpr95Interval: intervals.fpr95,
    conformal: classes.negatives.length >= 2 * heldOutNeeded(falseAlarmRate) ? atThreshold(classes, conformal) : null,
    youden: classes.positives.length >= 2 ? atThreshold(classes, youdenThreshold) : null,
  };
}

/** Each half is judged by a threshold from the other, since a threshold flatters the scores that set it. */
function atThreshold(classes: Classes, thresholdOf: (classes: Classes) => number): AtThreshold {
  const half = (parity: number): Classes => ({
    negatives: classes.negatives.filter((_, index) => index % 2 === parity),
    positives: classes.positives.filter((_, index) => index % 2 === parity),
  });
  const thresholds = [thresholdOf(half(1)), thresholdOf(half(0))];
  const flagged = (scores: readonly number[]): number =>
    sum(scores.map((score, index) => Number(score > thresholds[index % 2]!)));
  const [inside, outside] = [classes.negatives.length, classes.positives.length];
  const [falseAlarms, detected] = [flagged(classes.negatives), flagged(classes.positives)];
  return {
    falseAlarms: rate(falseAlarms, inside),
    detected: rate(detected, outside),
    accuracy: rate(inside - falseAlarms + detected, inside + outside),
  };
}

/** Between score and correctness, over the rows that have an answer. A useful score gives a negative value. */
export function correlate(scores: readonly number[], correct: readonly (boolean | null)[]): RankCorrelation | null {
  const answered = scores.filter((_, row) => correct[row] !== null);
  return rankCorrelation(answered, correct.filter((isRight) => isRight !== null).map(Number));
}
