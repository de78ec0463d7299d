/** A covariance matrix that grows. It is symmetric, so each row is kept only as far as the diagonal. */
export class Covariance {
  private readonly rows: Float64Array[] = [];

  get size(): number {
    return this.rows.length;
  }

  /** Adds a variable that is independent of the others, and returns its place. */
  add(variance: number): number {
    const row = new Float64Array(this.size + 1);
    row[this.size] = variance;
    return this.rows.push(row) - 1;
  }

  times(vector: Float64Array): Float64Array {
    const places = nonZeroPlaces(vector);
    const result = new Float64Array(this.size);
    for (const [at, row] of this.rows.entries()) {
      const value = vector[at]!;
      if (value === 0) {
        result[at] = leftOfDiagonal(row, vector, places);
        continue;
      }
      let total = row[at]! * value;
      for (let column = 0; column < at; column++) {
        total += row[column]! * vector[column]!;
        result[column]! += row[column]! * value;
      }
      result[at] = total;
    }
    return result;
  }

  /** The variance of the variables' sum, with these weights. */
  varianceAlong(vector: Float64Array): number {
    const places = nonZeroPlaces(vector);
    let total = 0;
    for (const at of places) {
      const row = this.rows[at]!;
      total += vector[at]! * (2 * leftOfDiagonal(row, vector, places) + row[at]! * vector[at]!);
    }
    return total;
  }

  /** Takes away the vector's product with itself, over `divisor`. */
  shrink(vector: Float64Array, divisor: number): void {
    for (const at of nonZeroPlaces(vector)) {
      const row = this.rows[at]!;
      const gain = vector[at]! / divisor;
      for (let column = 0; column <= at; column++) row[column]! -= gain * vector[column]!;
    }
  }
}

function nonZeroPlaces(vector: Float64Array): number[] {
  const places: number[] = [];
  for (let at = 0; at < vector.length; at++) if (vector[at] !== 0) places.push(at);
  return places;
}

function leftOfDiagonal(row: Float64Array, vector: Float64Array, places: readonly number[]): number {
  const diagonal = row.length - 1;
  let total = 0;
  for (let index = 0; index < places.length && places[index]! < diagonal; index++) {
    total += row[places[index]!]! * vector[places[index]!]!;
  }
  return total;
}
