import { dot } from '../../stats/sums.js';

/** The lower half of a square matrix: row i holds i + 1 numbers. */
export type Triangle<Row = Float64Array> = Row[];

/** The products of every pair of vectors. */
export function gram(vectors: readonly Float64Array[]): Triangle {
  return vectors.map((vector, row) => new Float64Array(row + 1).map((_, column) => dot(vector, vectors[column]!)));
}

export function transpose(rows: readonly Float64Array[]): Float64Array[] {
  return Array.from(rows[0]!, (_, column) => new Float64Array(rows.length).map((_zero, row) => rows[row]![column]!));
}

/** The L for which L·Lᵀ = symmetric + ridge·I. */
export function cholesky(symmetric: Triangle, ridge: number): Triangle {
  const lower: Triangle = [];
  symmetric.forEach((source, index) => {
    const row = solve(lower, source, index + 1);
    // No pivot lies below the ridge, except by rounding.
    row[index] = Math.sqrt(ridge + Math.max(0, source[index]! - dot(row, row)));
    lower.push(row);
  });
  return lower;
}

/** The x for which L·x = vector, by forward substitution, padded with zeros to `length`. */
export function solve(
  lower: Triangle<Float32Array | Float64Array>,
  vector: Float64Array,
  length: number,
): Float64Array {
  const solution = new Float64Array(length);
  lower.forEach((row, index) => {
    solution[index] = (vector[index]! - dot(row, solution)) / row[index]!;
  });
  return solution;
}
