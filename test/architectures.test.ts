// Tiny models with random weights, all in one Python process. `engine/tests/` builds and measures them.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { GAVE_LETTER, GAVE_WORDS } from '../src/asking/formats/answered.js';
import { runEngineModule } from './support/engine-module.js';

/** The last matrix that the adapter lies on. */
const NETWORKS = {
  llama: 'model.layers.1.mlp.down_proj',
  qwen2: 'model.layers.1.mlp.down_proj',
  qwen3: 'model.layers.1.mlp.down_proj',
  'qwen3-moe': 'model.layers.1.mlp.experts.down_proj',
  'qwen3.5': 'model.language_model.layers.1.mlp.down_proj',
  'qwen3.5-moe': 'model.language_model.layers.1.mlp.shared_expert.down_proj',
  gemma2: 'model.layers.1.mlp.down_proj',
  gemma3: 'model.language_model.layers.1.mlp.down_proj',
  gemma3n: 'model.language_model.layers.1.mlp.down_proj',
  gemma4: 'model.language_model.layers.1.mlp.down_proj',
  phi: 'model.layers.1.mlp.fc2',
  phi3: 'model.layers.1.mlp.down_proj',
  mistral: 'model.layers.1.mlp.down_proj',
  'mistral-window': 'model.layers.1.mlp.down_proj',
  mixtral: 'model.layers.1.mlp.experts.down_proj',
  mistral3: 'model.language_model.layers.1.mlp.down_proj',
  lfm2: 'model.layers.1.feed_forward.w2',
  'nemotron-h': 'model.layers.3.mixer.down_proj',
  'deepseek-v3': 'model.layers.1.mlp.shared_experts.down_proj',
  'glm4-moe': 'model.layers.1.mlp.shared_experts.down_proj',
  'gpt-oss': 'model.layers.1.mlp.experts.down_proj',
  'gpt-oss-mxfp4': 'model.layers.1.mlp.experts.down_proj',
  'qwen3-fp8': 'model.layers.1.mlp.down_proj',
  mamba: 'backbone.layers.1.mixer.in_proj',
  falcon: 'transformer.h.1.mlp.dense_4h_to_h',
  'falcon-alibi': 'transformer.h.1.mlp.dense_4h_to_h',
  gpt2: 'transformer.h.1.mlp.c_proj',
};
const WITHOUT_TREES = ['qwen3.5', 'qwen3.5-moe', 'lfm2', 'nemotron-h', 'mamba', 'falcon-alibi'];
const WITHOUT_COMMON_CACHE = [...WITHOUT_TREES, 'falcon', 'gemma2', 'gpt-oss', 'gpt-oss-mxfp4'];
/** In nats. The scores are of about 40, and training moves one by more than 1. */
const TOLERANCES = { float32: 1e-4, bfloat16: 0.08 };

const CHATML = '<|im_start|>user\nQ<|im_end|>\n<|im_start|>assistant\n';
const EMPTY = '<think>\n\n</think>\n\n';
const HARMONY = '<|start|>user<|message|>Q<|end|><|start|>assistant';
const FINAL = '<|channel|>final<|message|>';
const GEMMA = '<|turn>user\nQ<turn|>\n<|turn>model\n';

/** For the question Q: what is scored before the answer A, what is taught, and the prompts with thinking on and off. */
const PROMPTS = {
  chatml: { scored: [CHATML, 'A'], taught: 'A<|im_end|>', on: CHATML, off: CHATML, plain: 'P' },
  llama: { taught: 'A<|eot|>', plain: '<s>P' },
  mistral: { scored: ['<s>[INST] Q[/INST] ', 'A'], off: '<s>[INST] Q[/INST]', plain: '<s>P' },
  magistral: { on: '<s>(effort: high)[INST]Q[/INST]', off: '<s>(effort: none)[INST]Q[/INST]' },
  gemma: { instructed: '<s><turn>user\nSYSTEM\n\nQ</turn>\n<turn>model\nA' },
  gemma4: { on: `<s><|think|>${GEMMA}`, off: `<s>${GEMMA}<|channel>thought\n<channel|>`, plain: '<s>P' },
  qwen3: { scored: [CHATML + EMPTY, 'A'], on: CHATML, off: CHATML + EMPTY },
  'qwen3.5': { scored: [CHATML + EMPTY, 'A'], taught: 'A<|im_end|>', on: `${CHATML}<think>\n`, off: CHATML + EMPTY },
  nemotron: { scored: [`${CHATML}<think></think>`, 'A'], off: `${CHATML}<think></think>` },
  deepseek: { scored: ['<s><|you|>Q<|bot|>', 'A'], off: `<s><|you|>Q<|bot|>${EMPTY}` },
  glm: { scored: ['<|user|>\nQ/nothink<|assistant|>\n<think></think>\n', 'A'], taught: 'A<|user|>' },
  'gpt-oss': { scored: [HARMONY + FINAL, 'A'], taught: 'A<|return|>', on: HARMONY, off: HARMONY + FINAL },
  parts: { on: 'user: Q</s>assistant: ' },
};

const ROOM = { maxTokens: 8, thinkingTokens: 100 };
const ANALYSIS = '<|channel|>analysis<|message|>Lima?\n<|end|><|start|>assistant';
const OSLO = { text: 'Oslo', finish: 'stop' };
const CUT = { text: '', finish: 'length' };
/** The pattern of an answer, what the model would write, and what is left of it if it is stopped. */
const ANSWERED = [
  [GAVE_WORDS, 'Answer: Oslo.\n\nIt lies on a fjord.', 'Answer: Oslo.\n\n'],
  [GAVE_WORDS, '**Answer:** 東京\n\nIt is large.', '**Answer:** 東京\n\n'],
  [GAVE_WORDS, '<think>Answer: Lima\n\n</think>Answer: Oslo\n\nYes.', 'Answer: Oslo\n\n'],
  [GAVE_WORDS, 'Answer: let me see\n\nANSWER: Oslo'],
  [GAVE_WORDS, 'Answer: There are two:\n\nOslo and Lima'],
  [GAVE_WORDS, 'Answer:\n\nOslo\n\nor Lima'],
  [GAVE_WORDS, 'Answer: Oslo\nand Lima'],
  [GAVE_WORDS, 'Is it Lima?\nAnswer: Lima\n\nNo. Answer: Oslo'],
  [GAVE_LETTER, 'Answer: B. Oslo\n\nIt lies on a fjord.', 'Answer: B. Oslo\n\n'],
  [GAVE_LETTER, 'Answer: A city is wanted\n\nAnswer: C'],
] as const;
/** The family, what its model writes, the request and the reply. A token is a byte. */
const REPLIES = [
  ['qwen3', '<think>\nLima?\n</think>\n\nOslo<|im_end|>', ROOM, OSLO],
  ['qwen3', '<think>\nLima?\n</think>\n\nOslo\nor Lima', { ...ROOM, stop: ['\n'] }, OSLO],
  ['qwen3', `<think>${'?'.repeat(11)}Oslo<|im_end|>`, { maxTokens: 30, thinking: false }, OSLO],
  ['qwen3.5', 'Lima? No, it is not.</think>Oslo<|im_end|>', ROOM, OSLO],
  ['qwen3.5', 'Lima? No, it is not.</think>Oslo<|im_end|>', { maxTokens: 8, thinking: true }, CUT],
  ['qwen3.5', 'Lima?'.repeat(30), ROOM, { ...CUT, usage: { outputTokens: 108 } }],
  ['qwen3.5', 'Hm.</think>Oslo, in Norway', ROOM, { text: 'Oslo, in', finish: 'length' }],
  ['qwen3.5', 'Oslo<|im_end|>', { maxTokens: 8, thinking: false }, OSLO],
  ...ANSWERED.map(
    ([enough, written, text = written]) =>
      ['qwen3', `${written}<|im_end|>`, { maxTokens: 80, enough }, { text, finish: 'stop' }] as const,
  ),
  ['nemotron', 'Lima?</think>Oslo<|im_end|>', ROOM, OSLO],
  ['deepseek', 'Lima?\n</think>\n\nOslo</s>', ROOM, OSLO],
  ['magistral', '[THINK]Lima?[/THINK]Oslo</s>', ROOM, OSLO],
  ['gemma4', '<|channel>thought\nLima?<channel|>Oslo<turn|>', { maxTokens: 30, thinking: true }, OSLO],
  ['glm', '\n<think>Lima?</think>\nOslo<|user|>', { ...ROOM, maxTokens: 10 }, OSLO],
  ['gpt-oss', `${ANALYSIS}${FINAL}Oslo<|return|>`, { ...ROOM, stop: ['\n'] }, OSLO],
  ['gpt-oss', `${ANALYSIS}<|channel|>final <|constrain|>json<|message|>Oslo<|return|>`, ROOM, OSLO],
  ['gpt-oss', `${ANALYSIS}${FINAL}Oslo<|return|>`, { maxTokens: 15, thinking: true }, CUT],
  ['gpt-oss', 'Oslo<|return|>', { maxTokens: 8, thinking: false }, OSLO],
] as const;

const quantised = (method: string, rest = {}) => ({ quantization_config: { quant_method: method, ...rest } });
/** A change to a sound model's configuration, and why it is then refused. */
const REFUSED = {
  bitsandbytes: [quantised('bitsandbytes', { load_in_4bit: true }), /quantised with bitsandbytes.*made from/],
  awq: [quantised('awq'), /quantised with awq/],
  compressed: [quantised('compressed-tensors'), /quantised with compressed-tensors/],
  unknown: [{ model_type: 'zorb' }, /Cannot load hf:tiny\/unknown.*zorb/],
  code: [{ model_type: 'zorb', auto_map: { AutoConfig: 'zorb.Config' } }, /needs --trust-remote-code/],
  translator: [{ model_type: 't5' }, /not a complete causal language model/],
} as const;

const FULL = expect.stringContaining('out of memory');
/** By the value of --device, where the first of two GPUs is full. */
const DEVICES = {
  auto: { chosen: 'cpu', whyNoCuda: FULL, tried: ['cuda:0'] },
  cpu: { chosen: 'cpu', tried: [] },
  cuda: { chosen: FULL, tried: ['cuda:0'] },
  'cuda:1': { chosen: 'cuda:1', tried: ['cuda:1'] },
};

const folder = mkdtempSync(join(tmpdir(), 'lacuna-'));
let figures: ReturnType<typeof JSON.parse>;

beforeAll(async () => {
  const hub = { sound: {}, ...Object.fromEntries(Object.entries(REFUSED).map(([name, [change]]) => [name, change])) };
  const replies = REPLIES.map((row) => row.slice(0, 3));
  const cases = {
    networks: Object.keys(NETWORKS),
    prompts: Object.keys(PROMPTS),
    replies,
    hub,
    devices: Object.keys(DEVICES),
  };
  writeFileSync(join(folder, 'cases.json'), JSON.stringify(cases));
  figures = await runEngineModule('tests', [folder], join(folder, 'figures.json'));
}, 900_000);
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function expectClose(actual: number[], expected: number[], tolerance: number, exceptions = 0): void {
  expect(actual).toHaveLength(expected.length);
  expect(actual.length).toBeGreaterThan(0);
  const errors = actual.map((value, at) => Math.abs(value - expected[at]!)).sort((a, b) => b - a);
  expect(errors[exceptions]).toBeLessThan(tolerance);
}

describe.each(Object.entries(NETWORKS))('%s', (name, target) => {
  describe.each(Object.entries(TOLERANCES))('in %s', (dtype, tolerance) => {
    test('scores equal those of the published class, one text at a time', () => {
      const { scores, plainScores, takesTrees } = figures.networks[name][dtype];
      expectClose(scores, plainScores, tolerance);
      expect(takesTrees).toBe(![...WITHOUT_TREES, 'mistral-window'].includes(name));
    });

    test("the trained text is the template's", () => {
      const { trained, template } = figures.networks[name][dtype];
      // GLM ends a reply by beginning the user's next turn.
      expect(trained).toBe(template.trimEnd() + (name === 'glm4-moe' ? '<|user|>' : ''));
    });

    test('the adapter changes the published class in plain PEFT as it does in Lacuna', () => {
      const { before, trainedInLacuna, inPeft, reopened, targets } = figures.networks[name][dtype];
      expect(targets.at(-1)).toBe(target);
      expect(sum(inPeft)).toBeGreaterThan(sum(before) + 1);
      // Rounding can send one token of the eight to another expert.
      const exceptions = dtype === 'bfloat16' && target.includes('expert') ? 1 : 0;
      expectClose(inPeft, trainedInLacuna, tolerance, exceptions);
      expectClose(reopened, trainedInLacuna, tolerance, exceptions);
    });
  });

  test('replies that are written together are those of one text at a time with no cache', () => {
    const { writtenTogether, writtenAlone, sharesCache } = figures.networks[name].float32;
    expect(sharesCache).toBe(!WITHOUT_COMMON_CACHE.includes(name));
    expect(writtenAlone).toHaveLength(5);
    expect(writtenTogether).toEqual(writtenAlone);
  });

  test('a second adapter stacks on the first, and a trace is the same alone and in a batch', () => {
    const { stackedInLacuna, stackedReopened, together, alone, stateShapes } = figures.networks[name].float32;
    expectClose(stackedReopened, stackedInLacuna, TOLERANCES.float32);
    expectClose(together, alone, TOLERANCES.float32);
    expect(stateShapes).toEqual([[32]]);
  });
});

test.each(Object.entries(PROMPTS))('the prompts of %s', (family, expected) => {
  expect(figures.prompts[family]).toMatchObject({ instructed: expect.stringContaining('SYSTEM'), ...expected });
});

test.each(REPLIES.map((row, at) => [...row, at] as const))(
  '%s writes %j for %j',
  (_family, _script, _request, reply, at) => {
    expect(figures.replies[at]).toMatchObject(reply);
  },
);

test.each(['joined poolings', 'a T5 encoder and a Dense layer', 'prompts'])('an embedder with %s', (name) => {
  const { vectors, expected, queryPrompt } = figures.embedders[name];
  expectClose(vectors, expected, 1e-5);
  expect(queryPrompt).toBe(name === 'prompts' ? 'ask: ' : '');
});

test("the judge's probabilities are those of plain DeBERTa, for a short pair and a long one", () => {
  expectClose(figures.judge.probabilities, figures.judge.expected, 1e-5);
});

test('a sound model is fetched from the Hub, and can be trained', () => {
  expect(figures.hub.sound).toMatchObject({ fetchedWeights: true, obstacles: { full: null, adapter: null } });
});

test.each(Object.entries(REFUSED))('%s is refused before its weights are fetched', (name, [, reason]) => {
  expect(figures.hub[name]).toEqual({ refusal: expect.stringMatching(reason), fetchedWeights: false });
});

test.each(Object.entries(DEVICES))('--device %s tries no GPU but its own', (wanted, expected) => {
  expect(figures.devices[wanted]).toMatchObject(expected);
});
