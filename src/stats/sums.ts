export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** The mean, or 0 for no values. */
export function mean(values: readonly number[]): number {
  return values.length === 0 ? 0 : sum(values) / values.length;
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < a.length; index++) total += a[index]! * b[index]!;
  return total;
}

/** The position of the largest value; the first one in a tie. */
export function argmax(values: readonly number[]): number {
  return values.reduce((best, value, index) => (value > values[best]! ? index : best), 0);
}

/** Turns log-probabilities into probabilities that add up to 1 over the given ones. */
export function softmax(logProbs: readonly number[]): number[] {
  const largest = logProbs[argmax(logProbs)]!;
  const weights = logProbs.map((logProb) => Math.exp(logProb - largest));
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}
