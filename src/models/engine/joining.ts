import type { CallOptions } from '../model.js';

export interface JoinedOptions<Request, Result> extends CallOptions {
  /** Hands over one result before the others are ready. */
  onResult(request: Request, result: Result): void;
}

interface Joined<Request, Result> {
  requests: Request[];
  signal: CallOptions['signal'];
  listeners: Map<Request, (result: Result) => void>;
  results: Promise<Result[]>;
}

/**
 * Sends the calls that are made together as one, of up to `most` requests. Each ends as soon as its own results are in.
 * It waits for no clock and no answer, so the same run makes the same batches.
 */
export function joining<Request, Result>(
  most: number,
  send: (requests: Request[], options: JoinedOptions<Request, Result>) => Promise<Result[]>,
): (requests: Request[], options?: CallOptions) => Promise<Result[]> {
  const open = new Set<Joined<Request, Result>>();
  const begin = (options: CallOptions = {}): Joined<Request, Result> => {
    const results = afterMicrotasks().then(() => {
      open.delete(joined);
      const awaited = new Set(joined.requests);
      const onResult = (request: Request, result: Result): void => {
        awaited.delete(request);
        // The last call ends with the whole, so that its caller does not close a model that is still at work.
        if (awaited.size > 0) joined.listeners.get(request)?.(result);
      };
      return send(joined.requests, { ...options, onResult });
    });
    const joined: Joined<Request, Result> = { requests: [], signal: options.signal, listeners: new Map(), results };
    open.add(joined);
    return joined;
  };

  return (requests, options) => {
    const fits = (joined: Joined<Request, Result>): boolean =>
      joined.signal === options?.signal && joined.requests.length + requests.length <= most;
    const joined = [...open].find(fits) ?? begin(options);
    const start = joined.requests.length;
    joined.requests = joined.requests.concat(requests);
    return new Promise((resolve, reject) => {
      const early = new Map<number, Result>();
      for (const [index, request] of requests.entries()) {
        joined.listeners.set(request, (result) => {
          if (early.set(index, result).size === requests.length) resolve(requests.map((_, at) => early.get(at)!));
        });
      }
      joined.results.then((results) => resolve(results.slice(start, start + requests.length)), reject);
    });
  };
}

async function afterMicrotasks(): Promise<void> {
  // Only from within a microtask does the next tick come after all the others.
  await undefined;
  await new Promise((resolve) => process.nextTick(resolve));
}
