import { dot, sum } from '../../stats/sums.js';
import { cholesky, gram, solve, type Triangle, transpose } from './cholesky.js';
import { type Covariance, subtract } from './covariance.js';

/** A mean, and the inverse of a covariance in whichever form is smallest. */
export type Gaussian = { mean: Float32Array } & (
  | { form: 'diagonal' | 'quartic'; precisions: Float32Array }
  | { form: 'dense'; lower: Triangle<Float32Array> }
  | { form: 'low-rank'; ridge: number; directions: Float32Array[] }
);

export function diagonalGaussian(mean: Float32Array, variances: Float64Array, form: 'diagonal' | 'quartic'): Gaussian {
  return { form, mean, precisions: Float32Array.from(variances, (variance) => 1 / variance) };
}

export function fullGaussian(mean: Float32Array, { ridge, factor }: Covariance): Gaussian {
  const columns = transpose(factor);
  if (2 * factor.length >= mean.length) return { form: 'dense', mean, lower: narrow(cholesky(gram(columns), ridge)) };
  // Woodbury's identity: Σ⁻¹ = (I − WᵀW) / ridge, where W = L⁻¹F and LLᵀ = FFᵀ + ridge·I.
  const lower = cholesky(gram(factor), ridge);
  const directions = transpose(columns.map((column) => solve(lower, column, column.length)));
  return { form: 'low-rank', mean, ridge, directions: narrow(directions) };
}

/** The squared Mahalanobis distance, (y − μ)ᵀ Σ⁻¹ (y − μ). The quartic form takes √Σz⁴ in place of Σz². */
export function distance(gaussian: Gaussian, state: Float32Array): number {
  switch (gaussian.form) {
    case 'diagonal':
      return sumOfSquares(state, gaussian.mean, gaussian.precisions);
    case 'quartic':
      return Math.sqrt(sumOfFourthPowers(state, gaussian.mean, gaussian.precisions));
    case 'dense': {
      const whitened = solve(gaussian.lower, subtract(state, gaussian.mean), state.length);
      return dot(whitened, whitened);
    }
    case 'low-rank': {
      const residual = subtract(state, gaussian.mean);
      const explained = sum(gaussian.directions.map((direction) => dot(direction, residual) ** 2));
      return Math.max(0, dot(residual, residual) - explained) / gaussian.ridge;
    }
  }
}

function sumOfSquares(state: Float32Array, mean: Float32Array, precisions: Float32Array): number {
  let total = 0;
  for (let index = 0; index < state.length; index++) total += (state[index]! - mean[index]!) ** 2 * precisions[index]!;
  return total;
}

function sumOfFourthPowers(state: Float32Array, mean: Float32Array, precisions: Float32Array): number {
  let total = 0;
  for (let index = 0; index < state.length; index++) {
    total += ((state[index]! - mean[index]!) ** 2 * precisions[index]!) ** 2;
  }
  return total;
}

function narrow(rows: readonly Float64Array[]): Float32Array[] {
  return rows.map((row) => new Float32Array(row));
}
