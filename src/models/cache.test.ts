import { expect, test, vi } from 'vitest';
import { scratch } from '../../test/support/scratch.js';
import { createRun } from '../store/runs.js';
import { Store } from '../store/store.js';
import { withCache } from './cache.js';
import type { GenerateRequest, Model } from './model.js';
import { Ledger } from './usage.js';

const RUN = { kind: 'discover', seed: 0, settings: {} };

function setUp() {
  const store = new Store({ home: scratch() });
  const ledger = new Ledger(store, createRun(store, RUN));
  const seen: GenerateRequest[] = [];
  const generate = (fingerprint: string, requests: Partial<GenerateRequest>[]) => {
    const model: Model = {
      name: 'counting',
      fingerprint,
      batchSize: 1,
      isLocal: false,
      close: async () => {},
      async generate([request]) {
        if (request.prompt === 'fatal') throw new Error('No quota.');
        const error = request.prompt === 'flaky' ? 'HTTP 500' : undefined;
        return [
          { text: `reply ${seen.push(request)}`, finish: 'stop', error, usage: { inputTokens: 1, outputTokens: 1 } },
        ];
      },
    };
    const cached = withCache(model, store, ledger.tally('subject'));
    return cached.generate!(requests.map((one) => ({ prompt: 'a', maxTokens: 1, ...one })));
  };
  return { store, ledger, seen, generate };
}

test('five repeats, run twice, are five calls', async () => {
  const { seen, generate } = setUp();
  const repeats = [0, 1, 2, 3, 4].map((seed) => ({ seed, temperature: 0.7 }));
  expect(await generate('m', repeats)).toEqual(await generate('m', repeats));
  expect(seen).toHaveLength(5);
});

test('another temperature, or other weights, miss the cache', async () => {
  const { seen, generate } = setUp();
  await generate('base', [{ temperature: 0 }]);
  await generate('base', [{ temperature: 0.7 }]);
  await generate('base+adapter', [{ temperature: 0 }]);
  expect(seen).toHaveLength(3);
});

test('a failure is not kept, and does not lose its neighbours', async () => {
  const { seen, generate } = setUp();
  await expect(generate('m', [{ prompt: 'fatal' }, { prompt: 'flaky' }, { prompt: 'good' }])).rejects.toThrow(
    'No quota.',
  );
  await generate('m', [{ prompt: 'flaky' }, { prompt: 'good' }]);
  expect(seen.map(({ prompt }) => prompt)).toEqual(['flaky', 'good', 'flaky']);
});

test('no commit counts a call without keeping its result, so a crash after any of them loses nothing that was counted', async () => {
  const { store, ledger, generate } = setUp();
  const commits: number[][] = [];
  const execute = store.execute.bind(store);
  vi.spyOn(store, 'execute').mockImplementation((sql) => {
    execute(sql);
    if (sql === 'COMMIT') commits.push([ledger.total().calls, store.all('SELECT key FROM calls').length]);
  });
  await generate('m', [{ prompt: 'a' }, { prompt: 'b' }]);
  await generate('m', [{ prompt: 'b' }, { prompt: 'c' }]);
  expect(commits).toEqual([
    [2, 2],
    [3, 3],
  ]);
  expect(ledger.total().cachedCalls).toBe(1);
});
