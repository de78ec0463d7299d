import { expect, test } from 'vitest';
import { isCorrect } from './correctness.js';

test.each([
  [' 39', '39.0', true],
  [' 32 + 42 - 35 = 39 pieces.\n\nQ: 7 cats', '39', true],
  [' 39 + 1 = 40', '39', false],
  [' $1,200.', 'She has 600 * 2 = 1200.\n#### 1,200', true],
  [' -3', '3', false],
  [' 0.33333', '0.3333', true],
  ['', '0', false],
  [' $\\frac{10}{11}$.', '\\frac{10}{11}', true],
  [' (1, 2)', '(1,-2)', false],
  [' It is Paris.', 'Paris', true],
  [' Lyon', 'Paris', false],
])('%j for %j is right: %s', (reply, reference, expected) => {
  expect(isCorrect(reply, reference)).toBe(expected);
});
