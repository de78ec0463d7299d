export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** The mean, or 0 for no values. */
export function mean(values: readonly number[]): number {
  return values.length === 0 ? 0 : sum(values) / values.length;
}

/** Over the length of `a`. */
export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  const { length } = a;
  let total = 0;
  let index = 0;
  // Four products a step, so that the processor need not wait for each addition.
  for (; index + 3 < length; index += 4) {
    const first = a[index]! * b[index]! + a[index + 1]! * b[index + 1]!;
    total += first + (a[index + 2]! * b[index + 2]! + a[index + 3]! * b[index + 3]!);
  }
  for (; index < length; index++) total += a[index]! * b[index]!;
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
