export interface Peeked<Item> {
  head: Item[];
  /** The stream from its start, head included. */
  all: AsyncIterableIterator<Item>;
}

/** Looks at the start of a stream that can be read only once. `isEnough` is asked about each item in turn. */
export async function peek<Item>(
  stream: AsyncIterable<Item>,
  isEnough: (item: Item, count: number) => boolean,
): Promise<Peeked<Item>> {
  const iterator = stream[Symbol.asyncIterator]();
  const head: Item[] = [];
  for (let step = await iterator.next(); !step.done; step = await iterator.next()) {
    head.push(step.value);
    if (isEnough(step.value, head.length)) break;
  }
  let replayed = 0;
  // Not a generator: one that was never started could not pass `return` on, and the file would stay open.
  const all: AsyncIterableIterator<Item> = {
    next: async () => (replayed < head.length ? { done: false, value: head[replayed++]! } : iterator.next()),
    return: async () => (await iterator.return?.()) ?? { done: true, value: undefined },
    [Symbol.asyncIterator]: () => all,
  };
  return { head, all };
}

/** For `peek`: enough once the chunks reach this length together. */
export function reaching(length: number): (chunk: { length: number }) => boolean {
  let seen = 0;
  return (chunk) => {
    seen += chunk.length;
    return seen >= length;
  };
}
