import { dot, sum } from '../../stats/sums.js';
import { gram, transpose } from './cholesky.js';

/** Σ = ridge·I + FᵀF. With fewer examples than dimensions, the rows of F are far smaller than Σ. */
export interface Covariance {
  ridge: number;
  factor: Float64Array[];
}

/** No variance counts as less than this share of the mean, so a dimension that never varies gives a finite distance. */
const LEAST_SHARE = 1e-6;
const LEAST_VARIANCE = 1e-12;

export function meanOf(vectors: readonly Float32Array[]): Float32Array {
  const total = new Float64Array(vectors[0]!.length);
  for (const vector of vectors) for (let index = 0; index < total.length; index++) total[index]! += vector[index]!;
  return Float32Array.from(total, (value) => value / vectors.length);
}

export function subtract(a: Float32Array, b: Float32Array): Float64Array {
  const difference = new Float64Array(a.length);
  for (let index = 0; index < a.length; index++) difference[index] = a[index]! - b[index]!;
  return difference;
}

/** The diagonal of the covariance. */
export function variancesOf(vectors: readonly Float32Array[]): Float64Array {
  const mean = meanOf(vectors);
  const squares = new Float64Array(mean.length);
  for (const vector of vectors) {
    for (let index = 0; index < mean.length; index++) squares[index]! += (vector[index]! - mean[index]!) ** 2;
  }
  const least = leastVariance(sum(squares) / vectors.length / mean.length);
  return squares.map((square) => Math.max(square / vectors.length, least));
}

/** (1 − δ)·S + δ·(tr S / d)·I, with the δ of Ledoit and Wolf (2004). */
export function shrunkCovariance(vectors: readonly Float32Array[]): Covariance {
  const mean = meanOf(vectors);
  const centred = vectors.map((vector) => subtract(vector, mean));
  const [count, width] = [vectors.length, mean.length];
  const norms = centred.map((row) => dot(row, row));
  const meanVariance = sum(norms) / count / width;

  // XXᵀ and XᵀX have the same Frobenius norm, so the smaller one serves.
  const products = gram(count < width ? centred : transpose(centred));
  const squaredNorm = sum(products.map((row) => 2 * dot(row, row) - row.at(-1)! ** 2)) / count ** 2;
  const distance = squaredNorm - width * meanVariance ** 2;
  const noise = (dot(norms, norms) / count - squaredNorm) / count;
  const shrinkage = distance > 0 ? Math.min(1, Math.max(0, noise / distance)) : 1;

  const ridge = Math.max(shrinkage * meanVariance, leastVariance(meanVariance));
  return { ridge, factor: scaleRows(centred, (1 - shrinkage) / count) };
}

/** The sum of weights[i]·covariances[i]. */
export function addCovariances(covariances: readonly Covariance[], weights: readonly number[]): Covariance {
  return {
    ridge: sum(covariances.map(({ ridge }, index) => ridge * weights[index]!)),
    factor: covariances.flatMap(({ factor }, index) => scaleRows(factor, weights[index]!)),
  };
}

/** Multiplies FᵀF by `weight`. */
function scaleRows(factor: Float64Array[], weight: number): Float64Array[] {
  const root = Math.sqrt(weight);
  return weight === 1 ? factor : factor.map((row) => row.map((value) => value * root));
}

function leastVariance(meanVariance: number): number {
  return Math.max(LEAST_SHARE * meanVariance, LEAST_VARIANCE);
}
