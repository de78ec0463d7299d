import { expect, test } from 'vitest';
import { scratch } from '../../test/support/scratch.js';
import { pack, unpack } from './packed.js';
import { Store } from './store.js';

test.each([
  { text: 'né', logProbs: [-0.1] },
  {
    text: 'né',
    layers: [new Float32Array([0, 1.5, 3]).subarray(1), new Float32Array(0)],
    last: new Float32Array([-2]),
  },
])('a value comes back from the store as it went in (%#)', (value) => {
  const store = new Store({ home: scratch() });
  store.run('INSERT INTO calls VALUES (?, ?)', 'key', pack(value));
  expect(unpack(store.get('SELECT result FROM calls').result)).toEqual(value);
  store.close();
});

test('an impossible continuation stays impossible', () => {
  const [logProb] = unpack<number[]>(pack([Number.NEGATIVE_INFINITY]) as string);
  expect(Math.exp(logProb!)).toBe(0);
});
