import type { Arms } from '../../discover/rates.js';
import type { DiscoverSummary } from '../../discover/summary.js';
import { count, percent } from '../../print/format.js';
import type { Rate } from '../../stats/rate.js';
import { sourceWarnings } from './causes.js';
import { biasWarning, doubtWarnings, ungradedWarning } from './habits.js';
import { reachWarning } from './reach.js';

export function discoveryWarnings(summary: DiscoverSummary): string[] {
  const { isNearChance, chance, outcomes, corpus, positionBias, grading } = summary;
  const sign = chance === 1 ? 'Nearly every answer is wrong' : `Guessing misses ${percent(chance)}`;
  const ignorance = `${sign}: the model does not know this ${corpus ? 'corpus' : 'graph'} at all, so any probe will do.`;
  return [
    ...(isNearChance ? [ignorance] : []),
    ...noGainWarning(summary),
    ...sourceWarnings(summary),
    ...doubtWarnings(grading),
    ...biasWarning(positionBias),
    ...ungradedWarning(outcomes),
    ...reachWarning(corpus?.reach),
  ];
}

function noGainWarning({ noGain, chance, budget }: DiscoverSummary): string[] {
  if (!noGain) return [];
  const { reason, coverageProbes } = noGain;
  const ignorance =
    chance === 1 ? 'nearly every random probe is missed' : 'random probes are missed as often as by guessing';
  const why = reason === 'few-facts' ? `the budget of ${budget} is near or above the number of facts` : ignorance;
  const spent = coverageProbes > 0 ? ` It chose ${count(coverageProbes, 'probe')} for coverage instead.` : '';
  return [`The search cannot gain on a random draw here, since ${why}.${spent}`];
}

/** An interval, for a reader who does not know the word. */
export function describeSpread({ interval: [low, high] }: Rate): string {
  return `The true rate is likely between ${percent(low)} and ${percent(high)} (95% interval).`;
}

/** What was done to confirm the gaps. */
export function describeConfirmation({ confirmedBy: { otherWords, repetition }, chance }: DiscoverSummary): string {
  const how = chance === 1 ? 'after other opening words' : 'among other options';
  return [
    ...(otherWords > 0 ? [`${otherWords} missed again in other words`] : []),
    ...(repetition > 0 ? [`${repetition} missed again in the same sentence, ${how}`] : []),
  ].join('; ');
}

export function describeFalseGaps({ falseGaps, gaps }: DiscoverSummary): string {
  return `about ${falseGaps.toFixed(1)} of ${gaps}, if each asking is a fresh chance to slip`;
}

export function describeLift({ lift, liftInterval, searchErrorRate }: Arms): string {
  if (lift === null) return 'not measured';
  if (liftInterval === null) return `${lift.toFixed(2)} (no miss in ${count(searchErrorRate.n, 'probe')})`;
  return `${lift.toFixed(2)} (${liftInterval.map((end) => end.toFixed(2)).join(' to ')})`;
}
