import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { discover, exportAnswers, repair } from '../src/index.js';
import { findRunInHand } from '../src/store/runs.js';
import { Store } from '../src/store/store.js';
import { lacuna, SMALL_MODEL } from './support/cli.js';
import { jsonLines, scratch } from './support/scratch.js';
import { simulatedScorer } from './support/simulated.js';

vi.setConfig({ testTimeout: 600_000 });

const CITIES = ['Oslo', 'Lima', 'Cairo', 'Tokyo', 'Paris', 'Delhi'];
const NAMES = ['Zor', 'Quax', 'Vil', 'Brum'].flatMap((start) => ['bek', 'nia', 'dor', 'ush'].map((end) => start + end));
const GRAPH = NAMES.map((name, index) => `${name}\tplace of birth\t${CITIES[index % CITIES.length]}\n`).join('');
const QUICK = {
  model: SMALL_MODEL,
  // What is learned in bfloat16 differs from one processor to the next.
  dtype: 'float32',
  judge: 'none',
  known: 0,
  harm: false,
  detector: false,
  maxReplyTokens: 16,
  holdOut: 0,
};

/** A search by a subject that is wrong about everyone. */
async function searchedGraph(files = {}) {
  const cwd = scratch({ 'people.tsv': GRAPH, ...files });
  const home = join(cwd, '.lacuna');
  const { model } = simulatedScorer(({ context, continuations }) => {
    const row = GRAPH.split('\n').find((line) => String(context).includes(line.split('\t')[0]!))!;
    return continuations.map((option) => (option.includes(row.split('\t')[2]!) ? -9 : -1));
  });
  await discover({ home, paths: [join(cwd, 'people.tsv')], graph: true, model, strategy: 'random', budget: 8 });
  return { cwd, home, out: join(cwd, 'fixed') };
}

test('a real model learns its gaps, and says them in whole replies to questions that it never saw', async () => {
  const { cwd, home } = await searchedGraph({
    'chat.jsonl': jsonLines([{ question: 'Say hi.', answer: 'Hi!' }]),
    'quiz.csv': 'question,A,B,answer\n2+2?,4,5,A\n',
  });
  const flags = '--out fixed --max-facts 3 --hold-out 0 --known 2 --wordings 4 --epochs 4 --batch-size 4 --merge';
  const extras =
    '--instructions chat.jsonl --benchmark quiz.csv --limit 2 --judge none --max-reply-tokens 24 --dtype float32';
  const ended = await lacuna(['repair', '--model', SMALL_MODEL, '--json', ...`${flags} ${extras}`.split(' ')], { cwd });
  expect(ended.code, ended.stderr).toBe(0);
  const { before, after, chat, ...summary } = ended.json();
  expect(summary).toMatchObject({
    ...{ facts: 3, benchmarks: [{ name: 'quiz', change: { n: 1 } }] },
    harm: { general: { change: { n: 2 } }, loopsOnRepaired: { after: { n: 3, value: 0 } } },
  });
  expect(after.repaired.n).toBe(6);
  expect(after.repaired.value).toBeGreaterThan(Math.max(0.8, before.repaired.value));
  expect(chat.repaired.gained.count).toBeGreaterThanOrEqual(2);
  for (const { after: reply, answer } of chat.repaired.gained.examples)
    expect(reply).toMatch(new RegExp(`^.{10,50} ${answer}\\.$`));
  expect(existsSync(join(summary.adapter, 'adapter_model.safetensors'))).toBe(true);
  expect(readFileSync(join(cwd, 'fixed/loss.csv'), 'utf8').trim().split('\n')).toHaveLength(1 + 12 + 1);

  expect(existsSync(join(summary.wholeModel, 'adapter_config.json'))).toBe(false);
  const merged = await repair({
    ...QUICK,
    holdOut: undefined,
    home,
    verify: 'last',
    model: `hf:${summary.wholeModel}`,
  });
  expect(merged.after.repaired).toEqual(after.repaired);
});

test('--rounds searches the repaired model again, and trains one adapter on the gaps of both rounds', async () => {
  const { home, out } = await searchedGraph();
  // What `resume last` would take up, if the repair were killed.
  const [store, newest] = [new Store({ home }), new Set<string>()];
  const onProgress = () => void newest.add(findRunInHand(store, 'last').kind);
  const summary = await repair({ ...QUICK, home, out, rounds: 2, maxFacts: 1, wordings: 2, epochs: 5, onProgress });
  store.close();
  expect([...newest]).toEqual(['repair']);
  expect(summary).toMatchObject({ facts: 2, rounds: [{ facts: 1 }, { facts: 1 }], after: { repaired: { n: 4 } } });
  expect(summary.rounds[1].search).not.toBe(summary.rounds[0].search);
  expect(summary.after.repaired.value).toBeGreaterThan(summary.before.repaired.value);
});

test("--full tunes every weight on a corpus's gaps", async () => {
  const [home, { model }] = [scratch(), simulatedScorer(({ continuations }) => continuations.map(() => -1))];
  // The facts are invented, so the real model has each of them to learn.
  const pages = NAMES.map((name, at) => [
    `${name}.md`,
    `# ${name} Bridge\n\nThe ${name} Bridge was opened to traffic in ${1831 + 9 * at}. The ${name} Bridge carries a road across the river.\n`,
  ]);
  await discover({ home, paths: [scratch(Object.fromEntries(pages))], model, embedder: 'lexical', budget: 12 });
  const out = join(home, 'out');
  const summary = await repair({
    ...QUICK,
    home,
    out,
    full: true,
    dtype: 'auto',
    maxFacts: 1,
    wordings: 1,
    epochs: 4,
    learningRate: 2e-4,
  });
  expect(summary).toMatchObject({ adapter: null, wholeModel: join(out, 'model'), after: { repaired: { n: 1 } } });
  const { curve } = summary.training!;
  expect(curve.at(-1)!.loss).toBeLessThan(curve[0].loss / 2);
  const [before, after] = (await exportAnswers({ home, run: 'last' })).filter(({ arm }) => /^[^:]+:repaired/.test(arm));
  expect(after.probabilities[after.answer]).toBeGreaterThan(before.probabilities[before.answer]);
});

test('a suite is taught, and proved by free answers', async () => {
  const row = {
    ...{ id: 'berth', type: 'fact', question: 'How long is the Zorbek berth?', answer: '75 metres', source: 'pier.md' },
    ...{ wordings: ['What is the length of the Zorbek berth?'], evidence: 'The Zorbek berth is 75 metres long.' },
  };
  const home = scratch({ 'suite.jsonl': jsonLines([row]) });
  const checkpoint = join(home, 'out/checkpoint');
  const summary = await repair({
    ...QUICK,
    home,
    run: join(home, 'suite.jsonl'),
    out: join(home, 'out'),
    format: 'open',
    // Training may end before a checkpoint is due.
    onProgress: ({ phase }) => void (phase === 'Training' && mkdirSync(checkpoint, { recursive: true })),
  });
  expect(existsSync(checkpoint)).toBe(false);
  expect(summary).toMatchObject({
    isChat: true,
    before: { repaired: { n: 1, value: 0 } },
    after: { repaired: { value: 1 } },
  });
});
