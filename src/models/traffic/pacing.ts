import { setMaxListeners } from 'node:events';
import { InterruptedError, LimitReached, ModelError, throwIfInterrupted } from '../../errors.js';
import type { Watcher } from '../../progress.js';
import { type Call, type Capability, type Model, type Result, type ResultOf, wrap } from '../model.js';
import type { ModelSettings } from '../settings.js';
import { likelyTokens } from '../size.js';
import { Failure } from './failure.js';
import { Gate, type Priority } from './gate.js';
import { pause } from './pause.js';
import { RetryPolicy } from './retry-policy.js';

const MOST_AT_ONCE = 128;
/** After a fatal failure, the replies that are on their way have been paid for, and get this long to arrive. */
const GRACE_MS = 2000;
/** That time passes in steps. A process that is held up reads no reply, and so must not use it all up. */
const GRACE_STEP_MS = 100;
const NOTEWORTHY_WAIT_MS = 5000;

const NO_ANSWER: Partial<Record<Capability, object>> = {
  generate: { text: '', finish: 'failed' },
  score: { logProbs: [] },
  embed: { vector: new Float32Array() },
};

export interface PacingOptions extends Watcher {
  settings: Pick<ModelSettings, 'concurrency' | 'rpm' | 'tpm' | 'retries' | 'timeout'>;
  /** Takes credentials out of a message. */
  redact: (message: string) => string;
  /** Whether the model answered before the run was resumed. What it failed at then may well fail again. */
  hasAnswered?: boolean;
  onFirstAnswer?: () => void;
}

/**
 * Queues, paces and retries the model's calls. A request that keeps failing gets a result with an `error`. A cause that
 * concerns them all throws, for every call that waits and every later one.
 */
export function withPacing(model: Model, options: PacingOptions): Model {
  const { settings, redact, hasAnswered = false, signal, onNotice } = options;
  const halting = new AbortController();
  const cutting = new AbortController();
  setMaxListeners(0, halting.signal, cutting.signal);
  const concurrency = settings.concurrency ?? model.concurrency ?? MOST_AT_ONCE;
  const limits = { ...settings, concurrency, places: model.places, timeoutMs: 1000 * settings.timeout };
  const gate = new Gate(limits, halting.signal);
  const retryPolicy = new RetryPolicy(settings.retries, hasAnswered);
  const underWay = new Set<Promise<unknown>>();
  const noticed = new Set<string>();
  let nextSequence = 0;

  function halt(error: Error): never {
    halting.abort(error);
    cutAfter(GRACE_MS);
    throw halting.signal.reason;
  }

  function cutAfter(milliseconds: number): void {
    if (milliseconds > 0) setTimeout(cutAfter, GRACE_STEP_MS, milliseconds - GRACE_STEP_MS).unref();
    else cutting.abort();
  }

  function interrupt(): void {
    halting.abort(new InterruptedError());
    cutting.abort();
  }

  function noticeOnce(what: string, { message }: Failure): void {
    if (!noticed.has(what)) onNotice?.(redact(`${model.name}: ${what} (${message}).`));
    noticed.add(what);
  }

  async function attempt<Output extends Result>(
    tokens: number,
    priority: Priority,
    send: () => Promise<Output[]>,
  ): Promise<Output[] | Failure> {
    const reservation = await gate.enter(tokens, priority);
    let failure: Failure | undefined;
    try {
      halting.signal.throwIfAborted();
      const results = await send();
      reservation.tokens =
        results.reduce((sum, { usage }) => sum + usage.inputTokens + usage.outputTokens, 0) || tokens;
      return results;
    } catch (error) {
      if (error instanceof LimitReached || error instanceof ModelError) halt(error);
      halting.signal.throwIfAborted();
      if (!(error instanceof Failure)) throw error;
      failure = error;
      if (failure.remedy === 'resend' && failure.isFree) reservation.tokens = 0;
      return failure;
    } finally {
      gate.leave(reservation, failure);
    }
  }

  async function persist<Output extends Result>(
    tokens: number,
    priority: Priority,
    send: () => Promise<Output[]>,
  ): Promise<Output[] | Failure> {
    const sequence = nextSequence++;
    const failures: Failure[] = [];
    for (;;) {
      const outcome = await attempt(tokens, failures.length > 0 ? 'retry' : priority, send);
      if (!(outcome instanceof Failure)) {
        if (!retryPolicy.hasAnswered) options.onFirstAnswer?.();
        retryPolicy.onAnswer(sequence);
        return outcome;
      }
      failures.push(outcome);
      const decision = retryPolicy.decide({ sequence, failures, isLast: gate.open === 1, now: performance.now() });
      if (decision.action === 'fail') return outcome;
      if (decision.action === 'halt') halt(new ModelError(redact(`${model.name}: ${decision.cause}.`)));
      if (decision.afterMs > NOTEWORTHY_WAIT_MS) noticeOnce('waiting to try again', outcome);
      // The jitter only keeps retries apart, and changes no result.
      await pause(decision.afterMs * (1 + Math.random() / 4), halting.signal);
    }
  }

  const paced = wrap(
    model,
    <C extends Capability>(capability: C, call: Call<C>): Call<C> =>
      async (requests, callOptions) => {
        throwIfInterrupted(signal);
        const { inputTokens, outputTokens } = likelyTokens(requests);
        const work = persist(inputTokens + outputTokens, callOptions?.isUrgent ? 'urgent' : 'usual', () =>
          call(requests, { ...callOptions, signal: cutting.signal }),
        );
        underWay.add(work);
        const outcome = await work.finally(() => {
          underWay.delete(work);
          gate.end();
        });
        if (!(outcome instanceof Failure)) return outcome;
        noticeOnce('a call failed for good', outcome);
        const failed = { error: redact(outcome.message), usage: { inputTokens: 0, outputTokens: 0, usd: 0 } };
        return requests.map(() => ({ ...NO_ANSWER[capability], ...failed }) as ResultOf<C>);
      },
  );

  signal?.addEventListener('abort', interrupt);
  async function close(): Promise<void> {
    signal?.removeEventListener('abort', interrupt);
    interrupt();
    await Promise.allSettled(underWay);
    await model.close();
  }
  return { ...paced, close };
}
