import { mean, sum } from '../../stats/sums.js';
import { addCovariances, meanOf, shrunkCovariance, subtract, variancesOf } from './covariance.js';
import { diagonalGaussian, distance, fullGaussian, type Gaussian } from './gaussian.js';

/** One hidden state a layer. */
export type Trajectory = readonly Float32Array[];

export type Variant = 'diagonal' | 'full' | 'quartic';

/** Trajectory volatility (Wang et al., arXiv 2405.14039): a Gaussian for each layer, smoothed to `order`. */
export interface Volatility {
  order: number;
  gaussians: Gaussian[];
}

export function fitVolatility(trajectories: readonly Trajectory[], order: number, variant: Variant): Volatility {
  const layers = trajectories[0]!.map((_, layer) => trajectories.map((trajectory) => trajectory[layer]!));
  const means = smooth(layers.map(meanOf), order);
  // The smoothed covariance of layer l is Σ_j C(order, j)·Σ_(l+j).
  const weights = binomials(order);
  const windowAt = <Item>(items: Item[], layer: number): Item[] => items.slice(layer, layer + order + 1);

  if (variant === 'full') {
    const covariances = layers.map(shrunkCovariance);
    const at = (centre: Float32Array, layer: number): Gaussian =>
      fullGaussian(centre, addCovariances(windowAt(covariances, layer), weights));
    return { order, gaussians: means.map(at) };
  }
  const variances = layers.map(variancesOf);
  const at = (centre: Float32Array, layer: number): Gaussian =>
    diagonalGaussian(centre, addVariances(windowAt(variances, layer), weights), variant);
  return { order, gaussians: means.map(at) };
}

/** f_l: how far each layer's state lies from its Gaussian. */
export function distancesByLayer({ order, gaussians }: Volatility, trajectory: Trajectory): number[] {
  return smooth(trajectory, order).map((state, layer) => distance(gaussians[layer]!, state));
}

/** The mean of |f_l − f_(l−1)|. */
export function volatility(fitted: Volatility, trajectory: Trajectory): number {
  const distances = distancesByLayer(fitted, trajectory);
  return mean(distances.slice(1).map((value, previous) => Math.abs(value - distances[previous]!)));
}

/** Σ_j (−1)^(order−j) C(order, j)·x_(l+j), which is the difference of neighbours taken `order` times. */
function smooth(states: Trajectory, order: number): Trajectory {
  if (order === 0) return states;
  const differences = states.slice(1).map((state, previous) => new Float32Array(subtract(state, states[previous]!)));
  return smooth(differences, order - 1);
}

function binomials(order: number): number[] {
  const row = [1];
  for (let chosen = 1; chosen <= order; chosen++) row.push((row.at(-1)! * (order - chosen + 1)) / chosen);
  return row;
}

function addVariances(layers: readonly Float64Array[], weights: readonly number[]): Float64Array {
  return layers[0]!.map((_, index) => sum(layers.map((variances, layer) => variances[index]! * weights[layer]!)));
}
