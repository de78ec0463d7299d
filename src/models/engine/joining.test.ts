import { expect, test } from 'vitest';
import { joining } from './joining.js';

test('calls that are made together are sent as one, up to the size, and each gets its own results', async () => {
  const sent: string[][] = [];
  const send = async (words: string[]) => {
    sent.push(words);
    return words.map((word) => word.toUpperCase());
  };
  const shout = joining(send, { most: 4, sizeOf: (words) => words.join('').length });
  const stopping = { signal: new AbortController().signal };
  const results = await Promise.all([shout(['a', 'b']), shout(['cde']), shout(['f']), shout(['g'], stopping)]);
  await shout(['h']);
  expect(results).toEqual([['A', 'B'], ['CDE'], ['F'], ['G']]);
  expect(sent).toEqual([['a', 'b', 'f'], ['cde'], ['g'], ['h']]);
});
