import { Covariance } from './covariance.js';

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
const NO_VECTOR = new Float32Array(0);
const DEFAULT_PRIORS: Priors = { feature: 0.002, vector: 0.01, noise: 0.12 };

/** Predicts the subject's error on a probe: Bayesian linear regression, updated one answer at a time. */
export class ErrorModel {
  private readonly weights = new Float64Array(1 + NAMED_SLOTS + VECTOR_SLOTS);
  private readonly covariance = new Covariance();
  private readonly names = new Map<string, number>();
  private readonly namedSlots: number[] = [];
  private readonly folded = new WeakMap<Float32Array, Float32Array>();
  private readonly priors: Priors;
  /** Slots are given out as they are needed. A model's embeddings, which are all of one length, have theirs from here. */
  private vectorStart = 0;

  constructor(priors: Partial<Priors> = {}) {
    this.priors = { ...DEFAULT_PRIORS, ...priors };
    this.weights[this.covariance.add(1)] = 0.5;
  }

  /** Names beyond the first 256, and dimensions beyond the first 512, share slots. */
  point({ features = {}, vector = NO_VECTOR }: Description): Point {
    const point: Point = { slots: [0], values: [1], vector: this.fold(vector) };
    if (this.vectorStart === 0 && vector.length > 0) {
      this.vectorStart = this.covariance.size;
      for (const _ of point.vector) this.covariance.add(this.priors.vector);
    }
    for (const [name, value] of Object.entries(features)) {
      point.slots.push(this.slotOf(name));
      point.values.push(value);
    }
    return point;
  }

  predict({ slots, values, vector }: Point): number {
    const { weights, vectorStart } = this;
    let total = 0;
    for (let index = 0; index < slots.length; index++) total += weights[slots[index]!]! * values[index]!;
    for (let index = 0; index < vector.length; index++) total += weights[vectorStart + index]! * vector[index]!;
    return total;
  }

  /** The standard deviation of the prediction: how much there is still to learn about this probe. */
  uncertainty(point: Point): number {
    return Math.sqrt(Math.max(0, this.covariance.varianceAlong(this.spelledOut(point))));
  }

  /** The Kalman update: exactly the posterior of ridge regression on all the answers so far. */
  observe(point: Point, error: number): void {
    const values = this.spelledOut(point);
    const spread = this.covariance.times(values);
    const variance = spread.reduce((total, part, slot) => total + part * values[slot]!, this.priors.noise);
    const surprise = (error - this.predict(point)) / variance;
    for (let slot = 0; slot < spread.length; slot++) this.weights[slot]! += spread[slot]! * surprise;
    this.covariance.shrink(spread, variance);
  }

  private slotOf(name: string): number {
    if (!this.names.has(name)) {
      const turn = this.names.size % NAMED_SLOTS;
      this.namedSlots[turn] ??= this.covariance.add(this.priors.feature);
      this.names.set(name, this.namedSlots[turn]);
    }
    return this.names.get(name)!;
  }

  private spelledOut({ slots, values, vector }: Point): Float64Array {
    const all = new Float64Array(this.covariance.size);
    all.set(vector, this.vectorStart);
    for (const [index, slot] of slots.entries()) all[slot]! += values[index]!;
    return all;
  }

  private fold(vector: Float32Array): Float32Array {
    if (vector.length <= VECTOR_SLOTS) return vector;
    const known = this.folded.get(vector);
    if (known) return known;
    const folded = new Float32Array(VECTOR_SLOTS);
    for (const [dimension, value] of vector.entries()) folded[dimension % VECTOR_SLOTS]! += value;
    this.folded.set(vector, folded);
    return folded;
  }
}
