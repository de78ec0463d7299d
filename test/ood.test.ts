import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { main } from '../src/cli/main.js';
import { loadDetector, oodBench, oodFit } from '../src/index.js';
import { ensurePython } from '../src/models/engine/environment.js';
import type { Model } from '../src/models/model.js';
import { openModel } from '../src/models/open.js';
import { modelOptions } from '../src/models/settings.js';
import { sum } from '../src/stats/sums.js';
import { SMALL_MODEL } from './support/cli.js';
import { jsonLines } from './support/scratch.js';

const home = mkdtempSync(join(tmpdir(), 'lacuna-'));
const [id, ood, detector] = ['id.jsonl', 'prose.txt', 'detector.json'].map((name) => join(home, name));
const PROSE = ['The Nile flows north through Egypt.', 'Who painted the chapel?', 'Boil the pasta.', 'def f(x): pass'];
let model: Model;
let shallow: string;

beforeAll(async () => {
  // While this model is open, one engine serves every test.
  model = await openModel(SMALL_MODEL, { settings: modelOptions.parse({ dtype: 'float32' }), use: 'language' });
  shallow = await firstLayers(mkdtempSync(join(home, 'model-')));
  const sums = Array.from({ length: 40 }, (_, row) => [(row * 7) % 10, Math.floor(row / 5)]);
  writeFileSync(id, jsonLines(sums.map(([a, b]) => ({ question: `${a}+${b}?`, answer: a + b }))));
  writeFileSync(ood, PROSE.join('\n'));
});

afterAll(async () => {
  await model?.close();
  rmSync(home, { recursive: true, force: true });
});

/** The small model's first three layers, with dropout and a short context. */
async function firstLayers(folder) {
  const find = `import huggingface_hub as hub; print(hub.try_to_load_from_cache('${SMALL_MODEL.slice(3)}', 'config.json'))`;
  const config = execFileSync(await ensurePython({}), ['-c', find], { encoding: 'utf8' }).trim();
  for (const name of readdirSync(join(config, '..'))) {
    if (name !== 'config.json') symlinkSync(join(config, '..', name), join(folder, name));
  }
  const changes = { num_hidden_layers: 3, attention_dropout: 0.1, max_position_embeddings: 64 };
  writeFileSync(
    join(folder, 'config.json'),
    JSON.stringify({ ...JSON.parse(readFileSync(config, 'utf8')), ...changes }),
  );
  return `hf:${folder}`;
}

function largestRelativeGap(first, second) {
  const gap = (state, layer) =>
    Math.hypot(...state.map((value, at) => value - second[layer][at])) / Math.hypot(...state);
  return Math.max(...first.map(gap));
}

test('a trace is the same alone and in a padded batch, where one reply ends at once', async () => {
  const finished = [
    { role: 'user', content: 'Say yes.' },
    { role: 'assistant', content: 'Yes.' },
  ];
  const requests = ['The capital of France is', finished].map((prompt) => ({ prompt, maxTokens: 4, dropoutPasses: 2 }));
  const together = await model.trace(requests);
  expect(together.map(({ logProbs }) => logProbs.length)).toEqual([4, 1]);
  for (const [index, request] of requests.entries()) {
    const [alone] = await model.trace([request]);
    expect([alone.replyStates.length, alone.promptStates[0].length]).toEqual([30, 576]);
    expect(largestRelativeGap(alone.promptStates, together[index].promptStates)).toBeLessThan(1e-4);
    expect(largestRelativeGap(alone.replyStates, together[index].replyStates)).toBeLessThan(1e-4);
    expect(alone.dropoutLogProbs).toBeUndefined();
  }
  const [scored] = await model.score([{ context: requests[0].prompt, continuations: [together[0].text] }]);
  expect(sum(together[0].logProbs)).toBeCloseTo(scored.logProbs[0], 3);
});

test('fit, then check from the library and from a pipe', async () => {
  await oodFit({ home, model: shallow, id, out: detector, maxTokens: 2 });
  const loaded = await loadDetector({ detector });
  const [prose, long] = await loaded.checkAll([PROSE[0], 'word '.repeat(100)]).finally(loaded.close);
  expect(prose).toEqual({ verdict: 'out', score: expect.any(Number), pValue: 0.05 });
  expect(long).toMatchObject({ verdict: 'unscored', reason: expect.stringContaining('context holds 64') });
  await expect(loadDetector({ detector, model: SMALL_MODEL })).rejects.toThrow(/is another model/);

  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  const stdin = Readable.from([Buffer.from(`${PROSE[0]}\n\n`)]);
  expect(await main(['ood', 'score', '--detector', detector, '--json'], { stdin, stdout, stderr })).toBe(0);
  expect(await json(stdout.end())).toEqual([
    { line: 1, input: PROSE[0], ...prose, score: expect.closeTo(prose.score, 1) },
    { line: 2, input: '', verdict: 'unscored', score: null, pValue: null, reason: 'The input is empty.' },
  ]);
});

test('bench adds Monte Carlo dropout where there is dropout, and leaves out orders that lack layers', async () => {
  const { results } = await oodBench({ home, model: shallow, id, ood: [ood], maxTokens: 2, maxExamples: 20 });
  const aurocs = Object.fromEntries(results.map(({ method, auroc }) => [method, auroc]));
  expect(aurocs).toMatchObject({ 'tv-1': expect.any(Number), 'input-embedding': 1 });
  expect(aurocs).not.toHaveProperty('tv-2');
  // Without any effect of dropout, every score would tie.
  expect(Math.abs(aurocs['mc-dropout'] - 0.5)).toBeGreaterThan(0);
});

test('bench tunes once, and then traces the tuned model', async () => {
  const options = { home, model: shallow, id, ood: [ood], maxTokens: 2, maxExamples: 20, methods: ['tv'], tune: true };
  const phases = [];
  const first = await oodBench({ ...options, onProgress: ({ phase }) => phases.push(phase) });
  expect(phases).toContain('Training');
  expect(first.usage).toMatchObject({ calls: 25, cachedCalls: 0 });
  const second = await oodBench(options);
  expect([second.usage.calls, second.results]).toEqual([0, first.results]);
});
