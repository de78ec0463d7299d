/** What is known of a probe before it is asked. */
export interface Description {
  /** Named numbers of the order of 1. A category is a name with the value 1. */
  features?: Record<string, number>;
  /** An embedding of length 1. */
  vector?: Float32Array;
}

/** A description as the model reads it. Make it once for each candidate. */
export interface Point {
  slots: number[];
  values: number[];
  /** Shared by all the points of one embedding. */
  vector: Float32Array;
}

export interface Priors {
  /** The variance of a named feature's weight, and of the embedding's effect along any direction. */
  feature: number;
  vector: number;
  /** The variance of one observed error around its expectation. */
  noise: number;
}

const NAMED_SLOTS = 256;
const VECTOR_SLOTS = 512;
const VECTOR_START = 1 + NAMED_SLOTS;
const SIZE = VECTOR_START + VECTOR_SLOTS;
const NO_VECTOR = new Float32Array(0);
const DEFAULT_PRIORS: Priors = { feature: 0.002, vector: 0.02, noise: 0.12 };

/** Predicts the subject's error on a probe: Bayesian linear regression, updated one answer at a time. */
export class ErrorModel {
  private readonly weights = new Float64Array(SIZE);
  private readonly covariance = new Float64Array(SIZE * SIZE);
  private readonly names = new Map<string, number>();
  private readonly folded = new WeakMap<Float32Array, Float32Array>();
  private readonly noise: number;
  /** How many of the vector's slots are in use. */
  private width = 0;

  constructor(priors: Partial<Priors> = {}) {
    const { feature, vector, noise } = { ...DEFAULT_PRIORS, ...priors };
    this.noise = noise;
    this.weights[0] = 0.5;
    for (let slot = 0; slot < SIZE; slot++) {
      this.covariance[slot * SIZE + slot] = slot === 0 ? 1 : slot <= NAMED_SLOTS ? feature : vector;
    }
  }

  /** Names beyond the first 256, and dimensions beyond the first 512, share slots. */
  point({ features = {}, vector = NO_VECTOR }: Description): Point {
    const point: Point = { slots: [0], values: [1], vector: this.fold(vector) };
    for (const [name, value] of Object.entries(features)) {
      if (!this.names.has(name)) this.names.set(name, 1 + (this.names.size % NAMED_SLOTS));
      point.slots.push(this.names.get(name)!);
      point.values.push(value);
    }
    return point;
  }

  predict(point: Point): number {
    return product(point, this.weights, 0);
  }

  /** The standard deviation of the prediction: how much there is still to learn about this probe. */
  uncertainty(point: Point): number {
    return Math.sqrt(Math.max(0, product(point, this.timesCovariance(point), 0)));
  }

  /** The Kalman update: exactly the posterior of ridge regression on all the answers so far. */
  observe(point: Point, error: number): void {
    const { weights, covariance } = this;
    const spread = this.timesCovariance(point);
    const variance = product(point, spread, 0) + this.noise;
    const surprise = (error - this.predict(point)) / variance;
    for (let row = 0; row < SIZE; row++) {
      if (spread[row] === 0) continue;
      weights[row]! += spread[row]! * surprise;
      const [gain, start] = [spread[row]! / variance, row * SIZE];
      for (let column = 0; column < SIZE; column++) covariance[start + column]! -= gain * spread[column]!;
    }
  }

  private timesCovariance(point: Point): Float64Array {
    const spread = new Float64Array(SIZE);
    const fill = (from: number, to: number): void => {
      for (let row = from; row < to; row++) spread[row] = product(point, this.covariance, row * SIZE);
    };
    fill(0, Math.min(VECTOR_START, 1 + this.names.size));
    fill(VECTOR_START, VECTOR_START + this.width);
    return spread;
  }

  private fold(vector: Float32Array): Float32Array {
    this.width = Math.max(this.width, Math.min(VECTOR_SLOTS, vector.length));
    if (vector.length <= VECTOR_SLOTS) return vector;
    const known = this.folded.get(vector);
    if (known) return known;
    const folded = new Float32Array(VECTOR_SLOTS);
    for (const [dimension, value] of vector.entries()) folded[dimension % VECTOR_SLOTS]! += value;
    this.folded.set(vector, folded);
    return folded;
  }
}

/** The dot product of a point and the row of numbers that begins at `start`. */
function product({ slots, values, vector }: Point, numbers: Float64Array, start: number): number {
  let total = 0;
  for (let index = 0; index < slots.length; index++) total += numbers[start + slots[index]!]! * values[index]!;
  const offset = start + VECTOR_START;
  for (let index = 0; index < vector.length; index++) total += numbers[offset + index]! * vector[index]!;
  return total;
}
