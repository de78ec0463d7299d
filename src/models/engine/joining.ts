import type { CallOptions } from '../model.js';
import type { Batched } from './halving.js';

interface Joined<Request, Result> {
  requests: Request[];
  size: number;
  signal: CallOptions['signal'];
  results: Promise<Result[]>;
}

/**
 * Sends the calls that are made together as one, up to a size of `most`. A request's neighbours change how it is
 * rounded, so the same run must make the same batches, and so must its resume. This therefore waits for no clock and no
 * answer, and joined calls end together, to be stored all or not at all.
 */
export function joining<Request, Result>(
  send: Batched<Request, Result>,
  { most, sizeOf }: { most: number; sizeOf(requests: Request[]): number },
): Batched<Request, Result> {
  const open = new Set<Joined<Request, Result>>();
  const begin = (options?: CallOptions): Joined<Request, Result> => {
    const results = afterMicrotasks().then(() => {
      open.delete(joined);
      return send(joined.requests, options);
    });
    const joined: Joined<Request, Result> = { requests: [], size: 0, signal: options?.signal, results };
    open.add(joined);
    return joined;
  };

  return async (requests, options) => {
    const size = sizeOf(requests);
    const joined = [...open].find((one) => one.signal === options?.signal && one.size + size <= most) ?? begin(options);
    const start = joined.requests.length;
    joined.requests = joined.requests.concat(requests);
    joined.size += size;
    return (await joined.results).slice(start, start + requests.length);
  };
}

async function afterMicrotasks(): Promise<void> {
  // Only from within a microtask does the next tick come after all the others.
  await undefined;
  await new Promise((resolve) => process.nextTick(resolve));
}
