import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../../test/support/scratch.js';
import { questions, simulatedTracer } from '../../../test/support/simulated-tracer.js';
import { resume, show } from '../../history/history.js';
import { withStore } from '../../store/store.js';
import { oodBench } from './bench.js';
import { scoredSets } from './scored-set.js';
import { paperSplit } from './sets.js';

const FEW = ['msp', 'combined'];

function setUp(files = {}) {
  const home = scratch({
    'id.jsonl': questions('usual', 200),
    'far.jsonl': questions('far', 50),
    'unsure.v2.jsonl': questions('unsure', 50),
    ...files,
  });
  const { model, prompts } = simulatedTracer();
  const [id, far, unsure] = ['id.jsonl', 'far.jsonl', 'unsure.v2.jsonl'].map((name) => join(home, name));
  const bench = (options = {}) =>
    oodBench({ home, model, id, ood: [far, unsure], limit: 20, methods: FEW, ...options });
  return { home, model, prompts, bench, far, unsure };
}

test("the split is the paper's, and a short file is split in the same shares", () => {
  const rows = (length) => Array.from({ length }, (_, index) => index);
  expect(paperSplit(rows(600)).train).toEqual(rows(600).filter((index) => index % 100 < 60));
  expect(paperSplit(rows(5))).toEqual({ train: [0, 1, 2], test: [3, 4] });
});

test('every method is measured on every set, from one trace an input', async () => {
  const { bench, prompts, home } = setUp();
  const summary = await bench({ methods: ['all'] });
  expect(summary.methods.length).toBe(3 * 6 + 5);
  const result = (set, method) => summary.results.find((row) => row.set === set && row.method === method);
  expect(summary).toMatchObject({ chosen: 'combined', chosenBy: 'default', fitted: 120 });
  expect(summary.sets.map(({ set, n, correct }) => [set, n, correct.value])).toEqual([
    ['id', 80, 1],
    ['far', 20, 0],
    ['unsure.v2', 20, 0],
  ]);
  expect(result('far', 'combined')).toMatchObject({
    auroc: 1,
    fpr95: 0,
    conformal: { detected: { n: 20, value: 1 }, falseAlarms: { n: 80 }, accuracy: { n: 100 } },
    youden: { accuracy: { n: 100, value: 1 } },
  });
  expect(result('far', 'tv').auroc).toBeGreaterThan(0.95);
  expect(result('unsure.v2', 'perplexity').auroc).toBe(1);
  const [low, high] = result('unsure.v2', 'combined').aurocInterval;
  expect([low < 0.5, high > 0.5]).toEqual([true, true]);
  expect(summary.methods.find(({ method }) => method === 'perplexity').correlation.interval[1]).toBeLessThan(0);
  // One more trace tries the model out.
  expect(prompts.length).toBe(200 + 40 + 1);

  const kept = await withStore({ home }, (store) => scoredSets(store, summary.run).get('outside far'));
  expect([kept.scores.tv.length, kept.trajectory.length]).toEqual([20, 8]);
  expect(await show({ home, run: 'last' })).toEqual(summary);
});

test('validation inputs choose the method, and the test sets never do', async () => {
  const { bench, far, unsure } = setUp();
  expect((await bench({ ood: [unsure] })).chosen).toBe('combined');
  expect(await bench({ ood: [far], validation: [unsure] })).toMatchObject({ chosen: 'msp', chosenBy: 'validation' });
  await expect(bench({ limit: 50, validation: [unsure] })).rejects.toThrow(/every input is also tested/);
});

test('an interrupted run resumes to the same results, and traces nothing twice', async () => {
  const { bench, home, model, prompts } = setUp();
  const interruption = new AbortController();
  const onProgress = ({ phase }) => phase === 'Scoring unsure.v2' && interruption.abort();
  await expect(bench({ signal: interruption.signal, onProgress })).rejects.toThrow('Interrupted.');
  const resumed = await resume({ home, run: 'last', model });
  expect(resumed.results).toEqual((await setUp().bench()).results);
  expect(prompts.length).toBe(241);
});

test('an empty input is left out with a notice', async () => {
  const { bench, far } = setUp({ 'far.jsonl': '{"question": "far"}\n{"question": " "}\n' });
  const notices = [];
  const { results } = await bench({ ood: [far], methods: ['tv'], onNotice: (notice) => notices.push(notice) });
  expect(results).toMatchObject([{ method: 'tv', n: 1, youden: null }]);
  expect(notices).toEqual([`Left out 1 of 2 inputs, such as ${far}, line 2: The input is empty.`]);
});

test('what cannot be measured is refused', async () => {
  const { bench, far } = setUp();
  await expect(setUp({ 'id.jsonl': questions('usual', 8) }).bench()).rejects.toThrow(/id\.jsonl: too few examples/);
  await expect(bench({ ood: [far, far] })).rejects.toThrow(/also named "far"/);
  await expect(bench({ methods: ['tv-6'] })).rejects.toThrow(/--methods: expected tv/);
  await expect(bench({ model: 'anthropic:claude-haiku-4-5' })).rejects.toThrow(/hidden states/);
  await expect(bench({ tune: true })).rejects.toThrow(/cannot be trained/);
});
