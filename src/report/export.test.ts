import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { parse as parseCsv } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { lacuna } from '../../test/support/cli.js';
import { HOSTILE_ROWS } from '../../test/support/hostile.js';
import { jsonLines, scratch } from '../../test/support/scratch.js';
import { simulatedScorer } from '../../test/support/simulated.js';
import { type ExportOptions, evaluate, exportAnswers, exportRun } from '../index.js';

async function evaluated() {
  const home = scratch({ 'rows.jsonl': jsonLines(HOSTILE_ROWS) });
  const { model } = simulatedScorer(({ context }) => [String(context).includes('=1+1') ? -9 : -1, -2, -3, -4]);
  await evaluate({ home, benchmarks: [join(home, 'rows.jsonl')], model, format: 'likelihood' });
  const write = async (as: ExportOptions['as'], more = {}) => {
    const exported = await exportRun({ home, run: 'last', as, ...more });
    const read = (name = '') => readFileSync(join(exported.path, name), 'utf8');
    const rows = () =>
      read('probes.jsonl')
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line));
    return { ...exported, read, rows };
  };
  return { home, write };
}

test('a CSV holds every answer, and no cell that a spreadsheet would compute', async () => {
  const { home, write } = await evaluated();
  const { stdout } = await lacuna(['export', '--as', 'csv', '--home', home]);
  expect((await write('csv')).read()).toBe(`\ufeff${stdout}`);
  const rows: Record<string, string>[] = parseCsv(stdout, { columns: true });
  expect(rows.map(({ question }) => question)).toEqual(
    HOSTILE_ROWS.map(({ question }) => question.replace(/^=/, "'=")),
  );
  expect(rows[2]).toMatchObject({ given: 'two', expected: "'=1+1 one", outcome: 'wrong' });
});

test('the harness gets the text that Lacuna scored, and Inspect the right letter, in data files alone', async () => {
  const { home, write } = await evaluated();
  const [harness, inspect] = [await write('lm-eval'), await write('inspect')];
  const answers = await exportAnswers({ home, run: 'last' });
  expect(harness.rows()).toMatchObject(
    answers.map(({ context, continuations, answer }) => ({ context, continuations, answer })),
  );
  expect(inspect.rows().map(({ target }) => target)).toEqual([...'ABCDA']);
  expect(inspect.rows().map(({ input, choices, target }) => [input, choices['ABCD'.indexOf(target)]])).toEqual(
    HOSTILE_ROWS.map(({ question, options }) => [question, options[0]]),
  );
  expect(harness.read('task.yaml') + harness.read('lacuna_probes.py') + inspect.read('task.py')).not.toMatch(
    /followed|\{\{/,
  );
});

test("promptfoo's variables hold no template, and its check reads a reply's last answer", async () => {
  const { tests, prompts, defaultTest } = parseYaml(
    (await (await evaluated()).write('promptfoo')).read('promptfooconfig.yaml'),
  );
  const replacements = [...prompts[0].matchAll(/replace\("(.+?)", "(.+?)"\)/g)];
  for (const [row, { vars }] of tests.entries()) {
    expect(vars.question).toMatch(/^Question: [^{}]+$/);
    const shown = replacements.reduce((text, [, from, to]) => text.replaceAll(from, to), vars.question);
    expect(shown).toContain(`${HOSTILE_ROWS[row].question}\n`);
    expect(shown).toContain(`${vars.letter}. ${HOSTILE_ROWS[row].options[0]}`);
  }
  const passes = (output: string) =>
    runInNewContext(defaultTest.assert[0].value, { output, context: { vars: { letter: 'A' } } });
  expect(['Answer: **A**', 'A', 'Answer: B. No, the answer is A.', 'A) one'].map(passes)).toEqual([
    true,
    true,
    true,
    true,
  ]);
  expect(['Answer: B', 'A hard one.', "Answer: I don't know", ''].map(passes)).toEqual([false, false, false, false]);
});

test('--probes narrows an export, and a file in --out is replaced only when asked', async () => {
  const { home, write } = await evaluated();
  expect((await write('inspect', { probes: 'missed' })).rows().map(({ input }) => input)).toEqual([
    HOSTILE_ROWS[2].question,
  ]);
  await expect(write('inspect', { probes: 'gaps' })).rejects.toThrow(/only "lacuna discover" finds them/);
  writeFileSync(join(home, 'probes.jsonl'), 'mine');
  await expect(write('inspect', { out: home })).rejects.toThrow(/probes.jsonl: this file exists/);
  expect(() => readFileSync(join(home, 'task.py'))).toThrow(/ENOENT/);
  expect((await write('inspect', { out: home, overwrite: true })).rows()).toHaveLength(5);
  await expect(write('csv', { out: join(home, 'store.sqlite'), overwrite: true })).rejects.toThrow(/is an input/);
});
