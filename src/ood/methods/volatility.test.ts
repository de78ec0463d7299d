import { describe, expect, test } from 'vitest';
import { meanOf, shrunkCovariance } from './covariance.js';
import { distance, fullGaussian } from './gaussian.js';
import { distancesByLayer, fitVolatility, volatility } from './volatility.js';

const layers = (...states) => states.map((state) => new Float32Array(state));
const series = (length, at) => Array.from({ length }, (_, index) => at(index));
const wave = (row, width) =>
  new Float32Array(
    series(width, (at) => Math.sin(row * row + 3 * at * row + at) * (1 + (at % 3)) + ((row % 4) * at) / 5),
  );

describe('an example small enough to work out on paper', () => {
  // The means are (1, 2), (2, 1), (2, 3), and the variances (1, 4), (1, 1), (4, 1).
  const examples = [layers([0, 0], [1, 0], [0, 2]), layers([2, 4], [3, 2], [4, 4])];
  // Its residuals are (1, 2), (2, 1), (0, 3).
  const input = layers([2, 4], [4, 2], [2, 6]);

  test('order 0 has f = 1/1 + 4/4, 4/1 + 1/1, 0/4 + 9/1', () => {
    const fitted = fitVolatility(examples, 0, 'diagonal');
    expect(distancesByLayer(fitted, input)).toEqual([2, 5, 9]);
    expect(volatility(fitted, input)).toBe((3 + 4) / 2);
  });

  test('order 1 has the residuals (1, −1), (−2, 2) and the variances (2, 5), (5, 2)', () => {
    expect(volatility(fitVolatility(examples, 1, 'diagonal'), input)).toBeCloseTo(4 / 5 + 4 / 2 - (1 / 2 + 1 / 5), 6);
  });

  test('order 2 has the residual (−3, 3) and the variances (1 + 2 + 4, 4 + 2 + 1)', () => {
    expect(distancesByLayer(fitVolatility(examples, 2, 'diagonal'), input)).toEqual([expect.closeTo(18 / 7, 6)]);
  });

  test("the published code's distance has f = √2, √17, √81", () => {
    expect(volatility(fitVolatility(examples, 0, 'quartic'), input)).toBeCloseTo((9 - Math.SQRT2) / 2, 6);
  });
});

// From LedoitWolf().fit(examples).mahalanobis(input) of scikit-learn 1.9.1.
test.each([
  [6, 20, 'low-rank', 28.74961684],
  [12, 20, 'dense', 28.53028161],
  [40, 5, 'dense', 1.84675734],
])(
  "the distance from %i examples of %i dimensions is scikit-learn's, in the %s form",
  (count, width, form, expected) => {
    const examples = series(count, (row) => wave(row, width));
    const gaussian = fullGaussian(meanOf(examples), shrunkCovariance(examples));
    expect(gaussian.form).toBe(form);
    expect(distance(gaussian, wave(100, width))).toBeCloseTo(expected, 4);
  },
);

// From NumPy's solve, on the binomial sum of scikit-learn's covariances.
test.each([
  [5, 40, 7.972797774509537],
  [30, 6, 5.107513150831006],
])('smoothing adds full covariances up (%i examples of %i dimensions)', (count, width, expected) => {
  const trajectory = (row) => series(4, (layer) => wave(row + 50 * layer, width));
  expect(volatility(fitVolatility(series(count, trajectory), 2, 'full'), trajectory(77))).toBeCloseTo(expected, 4);
});

test.each(['diagonal', 'full', 'quartic'])('what never varies gives a finite %s distance', (variant) => {
  const oneConstant = series(12, (row) => layers([row, 5], [0, row % 3]));
  const allConstant = series(12, () => layers([1, 5], [0, 2]));
  for (const examples of [oneConstant, allConstant]) {
    const distances = distancesByLayer(fitVolatility(examples, 0, variant), layers([3, 6], [1, 1]));
    expect(distances.map((value) => Number.isFinite(value) && value > 0)).toEqual([true, true]);
  }
});
