import { ModelError } from '../../errors.js';
import { chunk } from '../../lists.js';
import type { CallOptions } from '../model.js';
import { EngineKeepsDying } from './engine.js';
import { OutOfMemory } from './process.js';

export type Batched<Request, Result> = (requests: Request[], options?: CallOptions) => Promise<Result[]>;

/** Halves a batch until it fits in memory, and keeps later batches to that size. */
export function halving<Request, Result>(call: Batched<Request, Result>): Batched<Request, Result> {
  let most = Number.POSITIVE_INFINITY;
  const send: Batched<Request, Result> = async (requests, options) => {
    if (requests.length === 0) return [];
    if (requests.length <= most) {
      try {
        return await call(requests, options);
      } catch (error) {
        if (!ranOutOfMemory(error)) throw error;
        if (requests.length === 1) throw error instanceof OutOfMemory ? tooLarge() : error;
      }
    }
    if (requests.length <= most) {
      most = Math.ceil(requests.length / 2);
      options?.onNotice?.(`Memory ran out. Going on with batches of ${most}.`);
    }
    const results: Result[] = [];
    for (const part of chunk(requests, most)) results.push(...(await send(part, options)));
    return results;
  };
  return send;
}

/** On a CPU the system kills a process that takes too much. */
function ranOutOfMemory(error: unknown): boolean {
  return error instanceof OutOfMemory || (error instanceof EngineKeepsDying && error.message.includes('SIGKILL'));
}

function tooLarge(): ModelError {
  return new ModelError(
    'Memory ran out even with one request at a time. Try --dtype bfloat16, shorter prompts or a smaller model.',
  );
}
