import { InterruptedError, throwIfInterrupted } from '../../errors.js';
import { type Model, wrap } from '../model.js';
import { Failure } from './failure.js';

/** Ends a call that takes too long or is interrupted, even if the model ignores its signal. */
export function withTimeout(model: Model, seconds: number): Model {
  return wrap(model, (_capability, call) => async (requests, options) => {
    throwIfInterrupted(options?.signal);
    const ending = new AbortController();
    const { signal } = ending;
    const ended = new Promise<never>((_resolve, reject) =>
      signal.addEventListener('abort', () => reject(signal.reason)),
    );
    const interrupt = (): void => ending.abort(new InterruptedError());
    const timeOut = (): void => ending.abort(new Failure(`no reply within --timeout ${seconds}`, 'time-out'));
    const timer = setTimeout(timeOut, 1000 * seconds);
    options?.signal?.addEventListener('abort', interrupt);
    try {
      return await Promise.race([ended, call(requests, { ...options, signal })]);
    } finally {
      clearTimeout(timer);
      options?.signal?.removeEventListener('abort', interrupt);
    }
  });
}

/** Ends the wait for work that cannot itself be stopped. */
export function untilInterrupted<Result>(work: Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
  return new Promise((resolve, reject) => {
    const interrupt = (): void => reject(new InterruptedError());
    signal?.addEventListener('abort', interrupt);
    if (signal?.aborted) interrupt();
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', interrupt));
  });
}
