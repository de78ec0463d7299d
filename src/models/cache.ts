import { digest } from '../digest.js';
import { findCall, keepCall } from '../store/calls.js';
import type { Store } from '../store/store.js';
import { type Call, type Capability, inBatches, type Model, type ResultOf, wrap } from './model.js';

export function cacheKey({ fingerprint }: Model, capability: Capability, request: unknown): string {
  return digest(fingerprint, capability, request);
}

/** Answers a request from the store when this very model has answered it before. Failures are never kept. */
export function withCache(model: Model, store: Store, onHits: (count: number) => void): Model {
  return wrap(
    model,
    <C extends Capability>(capability: C, call: Call<C>): Call<C> =>
      async (requests, options) => {
        if (options?.cache === false) return inBatches(requests, model.batchSize, (batch) => call(batch, options));

        const keys = requests.map((request) => cacheKey(model, capability, request));
        const results = new Map<string, ResultOf<C>>();
        const missing = new Map<string, (typeof requests)[number]>();
        keys.forEach((key, index) => {
          const stored = findCall<ResultOf<C>>(store, key);
          if (stored) results.set(key, stored);
          else missing.set(key, requests[index]!);
        });
        if (missing.size < requests.length) onHits(requests.length - missing.size);

        await inBatches([...missing.keys()], model.batchSize, async (batch) => {
          const fresh = await call(
            batch.map((key) => missing.get(key)!),
            options,
          );
          await store.sharedTransaction(() => {
            fresh.forEach((result, index) => {
              results.set(batch[index]!, result);
              if (result.error !== undefined) return;
              keepCall(store, batch[index]!, result);
            });
          });
          return fresh;
        });
        return keys.map((key) => results.get(key)!);
      },
  );
}
