import { dot } from '../stats/sums.js';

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
const SIZE = 1 + NAMED_SLOTS + VECTOR_SLOTS;
const DEFAULT_PRIORS: Priors = { feature: 0.002, vector: 0.02, noise: 0.12 };

/** Predicts the subject's error on a probe: Bayesian linear regression, updated one answer at a time. */
export class ErrorModel {
  private readonly weights = new Float64Array(SIZE);
  private readonly covariance = new Float64Array(SIZE * SIZE);
  private readonly names = new Map<string, number>();
  private readonly noise: number;

  constructor(priors: Partial<Priors> = {}) {
    const { feature, vector, noise } = { ...DEFAULT_PRIORS, ...priors };
    this.noise = noise;
    this.weights[0] = 0.5;
    for (let slot = 0; slot < SIZE; slot++) {
      this.covariance[slot * SIZE + slot] = slot === 0 ? 1 : slot <= NAMED_SLOTS ? feature : vector;
    }
  }

  /** Names beyond the first 256, and dimensions beyond the first 512, share slots. */
  point({ features = {}, vector }: Description): Point {
    const point: Point = { slots: [0], values: [1] };
    for (const [name, value] of Object.entries(features)) {
      if (!this.names.has(name)) this.names.set(name, 1 + (this.names.size % NAMED_SLOTS));
      point.slots.push(this.names.get(name)!);
      point.values.push(value);
    }
    vector?.forEach((value, dimension) => {
      point.slots.push(1 + NAMED_SLOTS + (dimension % VECTOR_SLOTS));
      point.values.push(value);
    });
    return point;
  }

  predict({ slots, values }: Point): number {
    let total = 0;
    for (let index = 0; index < slots.length; index++) total += this.weights[slots[index]!]! * values[index]!;
    return total;
  }

  /** The standard deviation of the prediction: how much there is still to learn about this probe. */
  uncertainty(point: Point): number {
    const spread = this.timesCovariance(point);
    const atSlots = point.slots.map((slot) => spread[slot]!);
    return Math.sqrt(Math.max(0, dot(atSlots, point.values)));
  }

  /** The Kalman update: exactly the posterior of ridge regression on all the answers so far. */
  observe(point: Point, error: number): void {
    const spread = this.timesCovariance(point);
    const atSlots = point.slots.map((slot) => spread[slot]!);
    const variance = dot(atSlots, point.values) + this.noise;
    const surprise = (error - this.predict(point)) / variance;
    for (let row = 0; row < SIZE; row++) {
      if (spread[row] === 0) continue;
      this.weights[row]! += spread[row]! * surprise;
      const gain = spread[row]! / variance;
      for (let column = 0; column < SIZE; column++) this.covariance[row * SIZE + column]! -= gain * spread[column]!;
    }
  }

  private timesCovariance({ slots, values }: Point): Float64Array {
    const product = new Float64Array(SIZE);
    slots.forEach((slot, index) => {
      const [value, start] = [values[index]!, slot * SIZE];
      if (value === 0) return;
      for (let column = 0; column < SIZE; column++) product[column]! += value * this.covariance[start + column]!;
    });
    return product;
  }
}
