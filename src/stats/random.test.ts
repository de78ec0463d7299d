import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from './random.js';

test('the same seed gives the same draws, and another seed gives others', () => {
  const draws = (...seed: unknown[]) => new Random(...seed).shuffle([...Array(20).keys()]);
  expect(draws(1, 'a')).toEqual(draws(1, 'a'));
  expect(draws(1, 'a')).not.toEqual(draws(1, 'b'));
});

test('a permutation holds every number once', () => {
  fc.assert(
    fc.property(fc.nat(200), fc.integer(), (size, seed) => {
      expect([...new Random(seed).permutation(size)].sort((a, b) => a - b)).toEqual([...Array(size).keys()]);
    }),
    { seed: 1 },
  );
});

test('every order of three items is about as likely', () => {
  const random = new Random(0);
  const counts = new Map<string, number>();
  for (let draw = 0; draw < 6000; draw++) {
    const order = random.shuffle(['a', 'b', 'c']).join('');
    counts.set(order, (counts.get(order) ?? 0) + 1);
  }
  expect(counts.size).toBe(6);
  for (const count of counts.values()) expect(Math.abs(count - 1000)).toBeLessThan(120);
});
