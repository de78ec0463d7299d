import fc from 'fast-check';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { ModelError } from '../../errors.js';
import { type GenerateRequest, oneByOne } from '../model.js';
import { modelOptions } from '../settings.js';
import { Failure } from './failure.js';
import { withPacing } from './pacing.js';
import { Rates } from './rates.js';
import { withTimeout } from './timeout.js';

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => vi.useRealTimers());

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

type Serve = (index: number) => Promise<unknown>;

/** Puts numbered requests to a server. */
function send(count: number, serve: Serve, options = {}) {
  const settings = modelOptions.parse(options);
  const starts: number[] = [];
  const began = performance.now();
  const generate = oneByOne(async ({ prompt }: GenerateRequest) => {
    starts.push(performance.now() - began);
    await serve(Number(prompt));
    return { text: 'A', finish: 'stop' as const, usage: { inputTokens: 90, outputTokens: 10 } };
  });
  const server = { name: 'server', fingerprint: '', batchSize: 1, isLocal: false, generate, close: async () => {} };
  const model = withPacing(withTimeout(server, settings.timeout), { settings, redact: (text) => text });
  const calls = Array.from({ length: count }, (_, index) => model.generate!([{ prompt: `${index}`, maxTokens: 91 }]));
  return Promise.allSettled(calls).then((all) => {
    const ends = all.map((one) => (one.status === 'fulfilled' ? one.value[0]!.finish : one.reason));
    return { ends, starts, elapsed: performance.now() - began };
  });
}

/** The same in simulated time. */
async function ask(count: number, serve: Serve, options = {}) {
  const sent = send(count, serve, options);
  await vi.runAllTimersAsync();
  return sent;
}

it('keeps a server busy that turns away what exceeds its slots', async () => {
  let busy = 0;
  const { ends, elapsed } = await ask(1500, async () => {
    if (busy >= 40) throw new Failure('full', 'wait', { retryAfterMs: 1000 });
    busy++;
    await pause(200);
    busy--;
  });
  expect(new Set(ends)).toEqual(new Set(['stop']));
  expect((1500 * 200) / 40 / elapsed).toBeGreaterThan(0.8);
});

it('loses nothing at ten requests a minute, and is silent while Retry-After lasts', async () => {
  const served = new Map<number, number>();
  const began = performance.now();
  const { ends, starts } = await ask(45, async () => {
    const now = performance.now() - began;
    const minute = Math.floor(now / 60_000);
    served.set(minute, (served.get(minute) ?? 0) + 1);
    if (served.get(minute)! > 10) throw new Failure('slow down', 'wait', { retryAfterMs: 60_000 - (now % 60_000) });
    await pause(200);
  });
  expect(new Set(ends)).toEqual(new Set(['stop']));
  expect(starts.filter((time) => time > 1000 && time < 60_000)).toEqual([]);
});

it.each([{ rpm: 10 }, { tpm: 1000 }])('keeps to %j in every minute', async (limit) => {
  const { starts } = await ask(35, () => pause(200), limit);
  expect(Math.min(...starts.slice(10).map((time, index) => time - starts[index]!))).toBeGreaterThanOrEqual(60_000);
  expect(starts.at(-1)).toBeLessThan(4 * 60_000);
});

it('never reserves more tokens in a minute than the limit', () => {
  const property = fc.property(fc.array(fc.integer({ min: 1, max: 1000 })), (sizes) => {
    const rates = new Rates({ tpm: 1000 });
    let now = 0;
    const reservations = sizes.map((tokens) => {
      now += rates.delay(tokens, now);
      return rates.reserve(tokens, now);
    });
    return reservations.every(({ time }) => {
      const within = reservations.filter((other) => other.time >= time && other.time < time + 60_000);
      return within.reduce((sum, { tokens }) => sum + tokens, 0) <= 1000;
    });
  });
  fc.assert(property, { seed: 1 });
});

it('fails the requests that always fail, and no others', async () => {
  const { ends } = await ask(100, async (index) => {
    await pause(100);
    if (index % 5 === 0) throw new Failure('HTTP 500', 'retry');
  });
  expect(ends).toEqual(ends.map((_, index) => (index % 5 === 0 ? 'failed' : 'stop')));
});

it.each([
  ['fails', () => Promise.reject(new Failure('HTTP 500', 'retry'))],
  ['rejects', () => Promise.reject(new Failure('HTTP 400', 'give-up'))],
  ['hangs', () => new Promise(() => {})],
  ['throttles', () => Promise.reject(new Failure('HTTP 429', 'wait'))],
])('halts, without going through the queue, once a server %s for good', async (_how, fail) => {
  const { ends, starts } = await ask(2000, (index) => (index < 5 ? pause(100) : fail()));
  expect(ends.slice(0, 5)).toEqual(new Array(5).fill('stop'));
  expect(ends.at(-1)).toBeInstanceOf(ModelError);
  expect(starts.length).toBeLessThan(400);
});

it('reads the replies that are on their way at a halt, even if the process is held up for seconds', async () => {
  vi.useRealTimers();
  const { ends } = await send(2, async (index) => {
    await pause(10 + 40 * index);
    if (index === 0) throw new ModelError('No quota is left.');
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2100);
    await pause(10);
  });
  expect(ends).toEqual([expect.any(ModelError), 'stop']);
});

it('does not flood a slow server that queues in silence', async () => {
  let queue = Promise.resolve<unknown>(undefined);
  const { ends, starts } = await ask(100, () => {
    queue = queue.then(() => pause(10_000));
    return queue;
  });
  expect([new Set(ends), starts.length]).toEqual([new Set(['stop']), 100]);
});
