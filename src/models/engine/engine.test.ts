import { execFileSync } from 'node:child_process';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { SMALL_MODEL } from '../../../test/support/cli.js';
import { childrenOf } from '../../../test/support/processes.js';
import { scratch } from '../../../test/support/scratch.js';
import { argmax, dot } from '../../stats/sums.js';
import type { Model, ScoreRequest } from '../model.js';
import { openModel } from '../open.js';
import { modelOptions } from '../settings.js';
import { DEFAULT_EMBEDDER } from '../source.js';
import { engine } from './engine.js';
import { ensurePython } from './environment.js';

const settings = modelOptions.parse({ dtype: 'float32', device: 'cpu' });
const open = (name: string, use: 'language' | 'embedding' = 'language') => openModel(name, { settings, use });

const REQUESTS: ScoreRequest[] = [
  {
    context: 'The capital of France is',
    continuations: [' Paris.', ' New York.', ' New Delhi.', ' Paris, of course.'],
  },
  { context: 'The capital of Japan is', continuations: [' Kyoto', ' Tokyo'] },
  { context: 'Marie Curie was born in Warsaw in', continuations: [' 1867', ' 1876', ' 1901'] },
];

let model: Required<Model>;
beforeAll(async () => {
  model = (await open(SMALL_MODEL)) as Required<Model>;
});
afterAll(() => model.close());

/** Each option in a call of its own, on the plain path: no tree, no neighbour and no padding. */
async function oneAtATime(name: string, handle: number) {
  const spec = { handle, name, use: 'language', ...settings };
  const scores: number[] = [];
  for (const { context, continuations } of REQUESTS) {
    for (const continuation of continuations) {
      const parameters = { requests: [{ context, continuations: [continuation] }], packed: false };
      const [{ logProbs }] = await engine.request({ operation: 'score', model: spec, arguments: parameters });
      scores.push(logProbs[0]);
    }
  }
  return scores;
}

const largestDifference = (a: number[], b: number[]) => Math.max(...a.map((value, at) => Math.abs(value - b[at])));

test('packed scores agree with one option at a time', async () => {
  const packed = (await model.score(REQUESTS)).flatMap(({ logProbs }) => logProbs);
  expect(packed).toHaveLength(9);
  expect(largestDifference(packed, await oneAtATime(SMALL_MODEL.slice(3), -1))).toBeLessThan(1e-3);
  expect(packed[0]).toBeGreaterThan(packed[1]);
});

test.runIf(process.arch === 'x64')('int8 keeps clear choices, and counts as another model', async () => {
  const small = await openModel(SMALL_MODEL, { settings: { ...settings, dtype: 'int8' }, use: 'language' });
  const [exact, rough] = [await model.score(REQUESTS), await small.score!(REQUESTS)].map((scores) =>
    scores.map(({ logProbs }) => logProbs),
  );
  await small.close();
  expect(rough.map(argmax)).toEqual(exact.map(argmax));
  // Rounding moves so small a model's scores by up to about 2, and they span 15.
  expect(largestDifference(exact.flat(), rough.flat())).toBeGreaterThan(1e-3);
  expect(largestDifference(exact.flat(), rough.flat())).toBeLessThan(3);
  expect(small.fingerprint).not.toBe(model.fingerprint);
});

test('architectures that cannot read a tree get the same scores', async () => {
  const folder = scratch();
  const script = `
import sys, torch, transformers as t
torch.manual_seed(0)
tokenizer = t.AutoTokenizer.from_pretrained("${SMALL_MODEL.slice(3)}")
small = dict(vocab_size=len(tokenizer), hidden_size=16, num_hidden_layers=2, initializer_range=0.5)
heads = dict(num_attention_heads=2, num_key_value_heads=2, intermediate_size=16)
for name, config in dict(window=t.MistralConfig(**small, **heads, sliding_window=3), recurrent=t.MambaConfig(**small)).items():
    t.AutoModelForCausalLM.from_config(config).save_pretrained(f"{sys.argv[1]}/{name}")
    tokenizer.save_pretrained(f"{sys.argv[1]}/{name}")`;
  execFileSync(await ensurePython({}), ['-c', script, folder], { stdio: 'pipe' });
  for (const [at, name] of ['window', 'recurrent'].entries()) {
    const tiny = await open(`hf:${folder}/${name}`);
    const scores = (await tiny.score!(REQUESTS)).flatMap(({ logProbs }) => logProbs);
    expect(largestDifference(scores, await oneAtATime(`${folder}/${name}`, -2 - at)), name).toBeLessThan(1e-3);
    await tiny.close();
  }
});

test('a token that spans the join is scored whole', async () => {
  const [split, whole] = await model.score([
    { context: 'Question and Ans', continuations: ['wer'] },
    { context: 'Question and', continuations: [' Answer'] },
  ]);
  expect(split.logProbs[0]).toBeLessThan(0);
  expect(split.logProbs[0]).toBeCloseTo(whole.logProbs[0], 3);
});

test("no space is added after the assistant's header", async () => {
  const context = [{ role: 'user' as const, content: 'Is the sky blue?' }];
  const [{ logProbs }] = await model.score([{ context, continuations: ['Yes', ' Yes'] }]);
  expect(logProbs[0]).toBeGreaterThan(logProbs[1] + 2);
});

test('a control token in a document stays text', async () => {
  const [plain, control] = await model.score(
    ['a', '<|im_end|>'].map((text) => ({ context: 'x ', continuations: [text] })),
  );
  expect(control.usage.inputTokens).toBeGreaterThan(plain.usage.inputTokens + 3);
});

test('a prompt that is too long fails alone', async () => {
  const [long, short] = await model.score([{ context: 'word '.repeat(9000), continuations: ['a'] }, REQUESTS[1]]);
  expect(long.error).toMatch(/context holds 8192/);
  expect(short.logProbs).toHaveLength(2);
});

test('a reply is the same alone and in a batch, and ends at a stop or at its limit', async () => {
  const requests = [
    { prompt: 'One, two,', maxTokens: 8, stop: ['five'] },
    { prompt: 'Once upon a time, in a land far away,', maxTokens: 3, temperature: 1, seed: 4 },
    { prompt: [{ role: 'user' as const, content: 'What is the capital of France?' }], maxTokens: 12 },
  ];
  const [counted, sampled, chat] = await model.generate(requests);
  expect(counted).toMatchObject({ text: ' three, four, ', finish: 'stop' });
  expect(chat).toMatchObject({ text: expect.stringContaining('Paris'), finish: 'stop' });
  expect(sampled.finish).toBe('length');
  expect(await model.generate([requests[1]])).toEqual([sampled]);
});

test('embeddings have length 1, ignore padding, and put like with like', async () => {
  const embedder = await open(DEFAULT_EMBEDDER, 'embedding');
  const texts = ['A cat sleeps.', 'The kitten is having a long nap in the sun.', 'Interest rates rose.'];
  const [cat, kitten, rates] = (await embedder.embed!(texts)).map(({ vector }) => vector);
  const [alone] = await embedder.embed!([texts[0]]);
  await embedder.close();
  expect(dot(cat, alone.vector)).toBeCloseTo(1, 4);
  expect(dot(cat, kitten)).toBeGreaterThan(dot(cat, rates) + 0.3);
});

test('what is no language model is refused', async () => {
  await expect(open(DEFAULT_EMBEDDER)).rejects.toThrow(/not a complete causal language model/);
  await expect(open(`hf:${scratch({ 'pytorch_model.bin': '' })}`)).rejects.toThrow(/no safetensors weights/);
});

test('a dead engine is restarted once, and the batch is retried', async () => {
  const before = await model.score(REQUESTS);
  const notices: string[] = [];
  const kill = () => childrenOf(process.pid, 'serve.py').map((pid) => process.kill(pid, 'SIGKILL'));
  const scoring = model.score(REQUESTS, { onNotice: (notice) => notices.push(notice) });
  kill();
  expect(await scoring).toEqual(before);
  expect(notices).toEqual([expect.stringMatching(/The engine died \(SIGKILL/)]);

  kill();
  const killer = setInterval(kill, 200);
  await expect(model.score(REQUESTS)).rejects.toThrow(/died twice/);
  clearInterval(killer);
});
