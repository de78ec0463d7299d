import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { evaluate, resume } from '../src/index.js';
import { engine } from '../src/models/engine/engine.js';
import { SMALL_MODEL } from './support/cli.js';
import { jsonLines, scratch } from './support/scratch.js';

// In bfloat16, other neighbours would give other replies.
test('a batch shows how far it has come, and a resume sends the engine the batches that were left', async () => {
  const shared = 'The album holds stamps of birds from many countries. '.repeat(11);
  const rows = [...Array(100).keys()].map((n) => ({ question: `${shared}Which is on stamp ${n}?`, answer: 'A heron' }));
  const home = scratch({ 'birds.jsonl': jsonLines(rows) });
  const [stop, request] = [new AbortController(), engine.request.bind(engine)];
  const spy = vi.spyOn(engine, 'request').mockImplementation(async (message, watcher) => {
    const result = await request(message, watcher);
    if (message.operation === 'generate') stop.abort();
    return result;
  });
  onTestFinished(() => spy.mockRestore());
  const sent = () =>
    spy.mock.calls.splice(0).flatMap(([one]) => (one.operation === 'generate' ? [one.arguments.requests] : []));

  const shown = [];
  const running = evaluate({
    ...{ benchmarks: [join(home, 'birds.jsonl')], home, model: SMALL_MODEL, format: 'open', judge: 'none' },
    ...{ dtype: 'float32', maxReplyTokens: 1, signal: stop.signal },
    onProgress: ({ done, detail }) => shown.push(`${done}: ${detail}`),
  });
  await expect(running).rejects.toThrow(/Interrupted/);
  const planned = sent();
  expect(planned.map(({ length }) => length)).toEqual([64, 36]);
  expect(shown).toContain('0: 20 of the next 64 replies written');
  await resume({ run: 'last', home });
  expect(sent()).toEqual(planned.slice(1));
});
