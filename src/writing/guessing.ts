import { dot, softmax, sum } from '../stats/sums.js';

/** A question has its answer and this many distractors. */
export const DISTRACTORS = 3;
const OPTIONS = DISTRACTORS + 1;

/**
 * What a set of options gives away. A cue is anything by which options can be ordered with no knowledge of the fact,
 * such as their length. For each cue and each place in its order, this holds by how much a subject that always picks
 * that place does better than chance.
 */
export type Leak = number[];

/** `cues` holds each cue's values for the options, the answer's first. Tied options share their places. */
export function leakOf(cues: readonly (readonly number[])[]): Leak {
  const leak: Leak = [];
  for (const values of cues) {
    let above = 0;
    let tied = 0;
    for (const value of values) {
      if (value > values[0]!) above++;
      else if (value === values[0]) tied++;
    }
    for (let place = 0; place < OPTIONS; place++)
      leak.push((place >= above && place < above + tied ? 1 / tied : 0) - 1 / OPTIONS);
  }
  return leak;
}

/** A confirmation is asked after a miss, so a way of guessing counts in it as far as it missed the first question. */
export function leakAfter(first: Leak, confirmation: Leak): Leak {
  return confirmation.map((excess, at) => excess * (1 - 1 / OPTIONS - first[at]!));
}

/** How likely each of a question's possible sets of options is to be drawn, with a penalty for each entry of a leak. */
export function chancesOf(leaks: readonly Leak[], penalties: readonly number[]): number[] {
  return softmax(leaks.map((leak) => -dot(penalties, leak)));
}

export function expectedLeak(leaks: readonly Leak[], penalties: readonly number[]): Leak {
  return weightedSum(leaks, chancesOf(leaks, penalties));
}

export function weightedSum(leaks: readonly Leak[], weights: readonly number[]): Leak {
  const total = leaks[0]?.map(() => 0) ?? [];
  leaks.forEach((leak, row) => {
    for (let at = 0; at < leak.length; at++) total[at]! += weights[row]! * leak[at]!;
  });
  return total;
}

const ROUNDS = 20;
const STEP = 2;
const MOMENTUM = 0.6;

/**
 * The penalties under which these questions leak nothing on average, as far as their possible sets of options allow.
 * It is the draw of greatest entropy that does so, found by gradient descent.
 */
export function fitPenalties(
  questions: readonly (readonly Leak[])[],
  weights: readonly number[] = questions.map(() => 1),
): number[] {
  const total = sum(weights);
  const size = questions[0]?.[0]?.length ?? 0;
  const [penalties, move] = [new Float64Array(size), new Float64Array(size)];
  const chances = new Float64Array(questions.reduce((most, leaks) => Math.max(most, leaks.length), 0));
  // This runs for every probe that is written, so the rounds allocate nothing.
  for (let round = 0; round < ROUNDS; round++) {
    for (let at = 0; at < size; at++) move[at]! *= MOMENTUM;
    for (let question = 0; question < questions.length; question++) {
      const leaks = questions[question]!;
      const scale = (STEP * weights[question]!) / total / weigh(leaks, penalties, chances);
      for (let row = 0; row < leaks.length; row++) {
        const leak = leaks[row]!;
        const share = scale * chances[row]!;
        for (let at = 0; at < size; at++) move[at]! += share * leak[at]!;
      }
    }
    for (let at = 0; at < size; at++) penalties[at]! += move[at]!;
  }
  return Array.from(penalties);
}

/** Fills `weights` in proportion to `chancesOf`, and returns their sum. */
function weigh(leaks: readonly Leak[], penalties: Float64Array, weights: Float64Array): number {
  let least = Number.POSITIVE_INFINITY;
  for (let row = 0; row < leaks.length; row++) {
    const leak = leaks[row]!;
    let penalty = 0;
    for (let at = 0; at < penalties.length; at++) penalty += penalties[at]! * leak[at]!;
    weights[row] = penalty;
    least = Math.min(least, penalty);
  }
  let total = 0;
  for (let row = 0; row < leaks.length; row++) {
    weights[row] = Math.exp(least - weights[row]!);
    total += weights[row]!;
  }
  return total;
}
