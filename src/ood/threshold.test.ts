import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../stats/random.js';
import { mean } from '../stats/sums.js';
import { holdOut } from './fit-detector.js';
import { conformalThreshold, pValue, youdenThreshold } from './threshold.js';

test('a score is above the conformal threshold exactly when its p-value is within the rate', () => {
  const score = fc.integer({ min: 0, max: 30 });
  const heldOut = fc.array(score, { maxLength: 120, size: 'max' });
  const property = fc.property(heldOut, score, fc.integer({ min: 1, max: 50 }), (scores, fresh, percent) => {
    expect(fresh > conformalThreshold(scores, percent / 100)).toBe(pValue(scores, fresh) <= percent / 100);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([29, 125, 360])('from %i examples, 5 in 100 false alarms are asked for and given', (count) => {
  const random = new Random(count);
  const rates = Array.from({ length: 1000 }, () => {
    const scores = Array.from({ length: count }, () => random.next());
    // Fresh uniform scores lie above a threshold with the probability 1 − threshold.
    return 1 - conformalThreshold(holdOut(scores, 0.05).heldOut, 0.05);
  });
  expect(mean(rates)).toBeCloseTo(0.05, 2);
});

test("Youden's threshold lies where detections exceed false alarms by most", () => {
  expect(youdenThreshold({ negatives: [1, 2, 3, 8], positives: [5, 6, 7, 9] })).toBe(4);
  expect(youdenThreshold({ negatives: [2, 2], positives: [2, 2] })).toBe(2);
});
