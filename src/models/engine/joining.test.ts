import { expect, test } from 'vitest';
import { type JoinedOptions, joining } from './joining.js';

test('calls that are made together are sent as one, up to the limit, and each gets its own results', async () => {
  const sent: string[][] = [];
  const shout = joining(4, async (words: string[]) => {
    sent.push(words);
    return words.map((word) => word.toUpperCase());
  });
  const stopping = { signal: new AbortController().signal };
  const results = await Promise.all([shout(['a', 'b']), shout(['c', 'd', 'e']), shout(['f']), shout(['g'], stopping)]);
  await shout(['h']);
  expect(results).toEqual([['A', 'B'], ['C', 'D', 'E'], ['F'], ['G']]);
  expect(sent).toEqual([['a', 'b', 'f'], ['c', 'd', 'e'], ['g'], ['h']]);
});

test('a call whose results are all in is kept when the rest then fails', async () => {
  const shout = joining(4, async (_words: string[], { onResult }: JoinedOptions<string, string>): Promise<string[]> => {
    for (const word of ['d', 'a', 'c']) onResult(word, word.toUpperCase());
    throw new Error('Interrupted');
  });
  expect(await Promise.allSettled([shout(['a', 'b']), shout(['c', 'd'])])).toEqual([
    { status: 'rejected', reason: new Error('Interrupted') },
    { status: 'fulfilled', value: ['C', 'D'] },
  ]);
});

test('the last call ends only when the work has', async () => {
  const order: string[] = [];
  const shout = joining(4, async (words: string[], { onResult }: JoinedOptions<string, string>) => {
    for (const word of words) onResult(word, word);
    await new Promise(setImmediate);
    order.push('work');
    return words;
  });
  await Promise.all(['a', 'b'].map(async (word) => order.push(...(await shout([word])))));
  expect(order).toEqual(['a', 'work', 'b']);
});
