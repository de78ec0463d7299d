import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../stats/random.js';
import { Allowance } from './allowance.js';

test('whatever is missed, the budget holds, is all but spent, and every miss is confirmed', () => {
  const plans = fc.record({
    budget: fc.integer({ min: 2, max: 400 }),
    baselineShare: fc.double({ min: 0.01, max: 1, noNaN: true }),
    stepSize: fc.integer({ min: 1, max: 200 }),
    confirm: fc.constant(true),
  });
  fc.assert(
    fc.property(plans, fc.double({ min: 0, max: 1, noNaN: true }), (plan, errorRate) => {
      const [allowance, random] = [new Allowance(plan), new Random(plan)];
      let asked = 0;
      for (;;) {
        const step = allowance.admit('baseline', Array(allowance.baselineCount()).fill(0));
        asked += allowance.lend(random.int(3));
        step.push(...allowance.admit('search', Array(allowance.searchCount() + 3).fill(0)));
        if (step.length === 0) break;
        const misses = step.filter(() => random.next() < errorRate);
        expect(allowance.settle(step.length, misses)).toEqual(misses);
        asked += step.length + misses.length;
      }
      expect([plan.budget - 1, plan.budget]).toContain(asked);
    }),
    { seed: 1, numRuns: 300 },
  );
});
