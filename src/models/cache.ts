import { digest } from '../digest.js';
import { findCall, keepCall } from '../store/calls.js';
import type { Store } from '../store/store.js';
import { type Call, type Capability, inBatches, type Model, type RequestOf, type ResultOf, wrap } from './model.js';
import type { Tally } from './usage.js';

export function cacheKey({ fingerprint }: Model, capability: Capability, request: unknown): string {
  return digest(fingerprint, capability, request);
}

/**
 * Answers a request from the store when this very model has answered it before. Failures are never kept. A result is
 * kept in the commit that counts its cost, so a crash cannot leave it counted and yet to be asked for again.
 */
export function withCache(model: Model, store: Store, tally?: Tally): Model {
  return wrap(
    model,
    <C extends Capability>(capability: C, call: Call<C>): Call<C> =>
      async (requests, options) => {
        const send = (batch: RequestOf<C>[]): Promise<ResultOf<C>[]> =>
          call(batch, options).catch((error: unknown) => {
            tally?.addFailure(error);
            throw error;
          });
        const handOver = async (batch: RequestOf<C>[]): Promise<ResultOf<C>[]> => {
          const fresh = await send(batch);
          // The caller keeps them in this turn's shared transaction, and hears there if that fails.
          tally?.addResults(fresh).catch(() => {});
          return fresh;
        };
        const ask = async (batch: RequestOf<C>[], keys: string[]): Promise<ResultOf<C>[]> => {
          const fresh = await send(batch);
          const keep = (): void => {
            for (const [index, key] of keys.entries()) {
              if (fresh[index]!.error === undefined) keepCall(store, key, fresh[index]!);
            }
          };
          await Promise.all([store.sharedTransaction(keep), tally?.addResults(fresh)]);
          return fresh;
        };
        if (options?.cache === false) return inBatches(requests, model.batchSize, handOver);

        const keys = requests.map((request) => cacheKey(model, capability, request));
        const results = new Map<string, ResultOf<C>>();
        const missing = new Map<string, RequestOf<C>>();
        keys.forEach((key, index) => {
          const stored = findCall<ResultOf<C>>(store, key);
          if (stored) results.set(key, stored);
          else missing.set(key, requests[index]!);
        });
        if (missing.size < requests.length) tally?.addHits(requests.length - missing.size);

        const unasked = [...missing.keys()];
        const fresh = await inBatches(unasked, model.batchSize, (batch) =>
          ask(
            batch.map((key) => missing.get(key)!),
            batch,
          ),
        );
        for (const [index, key] of unasked.entries()) results.set(key, fresh[index]!);
        return keys.map((key) => results.get(key)!);
      },
  );
}
