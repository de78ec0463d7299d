import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { discover } from '../src/index.js';
import { lacuna, SMALL_MODEL } from './support/cli.js';
import { jsonLines, scratch } from './support/scratch.js';
import { simulatedScorer } from './support/simulated.js';

const CITIES = ['Oslo', 'Lima', 'Cairo', 'Tokyo', 'Paris', 'Delhi'];
const NAMES = ['Zor', 'Quax', 'Vil', 'Brum'].flatMap((start) => ['bek', 'nia', 'dor', 'ush'].map((end) => start + end));
const GRAPH = NAMES.map((name, index) => `${name}\tplace of birth\t${CITIES[index % CITIES.length]}\n`).join('');

test('a real model learns its gaps, and answers them in wordings that it never saw', async () => {
  const cwd = scratch({
    'people.tsv': GRAPH,
    'chat.jsonl': jsonLines([{ question: 'Say hi.', answer: 'Hi!' }]),
    'quiz.csv': 'question,A,B,answer\n2+2?,4,5,A\n',
  });
  const home = join(cwd, '.lacuna');
  const { model } = simulatedScorer(({ context, continuations }) => {
    const row = GRAPH.split('\n').find((line) => String(context).includes(line.split('\t')[0]!))!;
    return continuations.map((option) => (option.includes(row.split('\t')[2]!) ? -9 : -1));
  });
  await discover({ home, paths: [join(cwd, 'people.tsv')], graph: true, model, strategy: 'random', budget: 8 });

  const flags = '--out fixed --max-facts 3 --hold-out 0 --known 2 --wordings 3 --epochs 3 --batch-size 3';
  const extras = '--instructions chat.jsonl --benchmark quiz.csv';
  const ended = await lacuna(['repair', '--model', SMALL_MODEL, '--json', ...`${flags} ${extras}`.split(' ')], { cwd });
  expect(ended.code, ended.stderr).toBe(0);
  const { before, after, ...summary } = ended.json();
  expect(summary).toMatchObject({ facts: 3, benchmarks: [{ name: 'quiz', change: { n: 1 } }] });
  expect(after.repaired.n).toBe(6);
  expect(after.repaired.value).toBeGreaterThan(Math.max(0.8, before.repaired.value));
  expect(existsSync(join(summary.adapter, 'adapter_model.safetensors'))).toBe(true);
  expect(readFileSync(join(cwd, 'fixed/loss.csv'), 'utf8').trim().split('\n')).toHaveLength(1 + 12 + 1);
});
