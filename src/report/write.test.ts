import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lacuna } from '../../test/support/cli.js';
import { mockServer } from '../../test/support/mock-server.js';
import { quizRows } from '../../test/support/quiz.js';
import { jsonLines, scratch } from '../../test/support/scratch.js';
import { report } from '../index.js';

test('a run prints where its report is, and stands if the report cannot be written', async () => {
  const cwd = scratch({ 'quiz.jsonl': jsonLines(quizRows(3)), 'mine.html': '<!doctype html>mine' });
  const home = join(cwd, '.lacuna');
  const { stdout } = await lacuna(['eval', 'quiz.jsonl', '--model', (await mockServer()).model], { cwd });
  const written = readFileSync(/^Report: (.+)$/m.exec(stdout)[1], 'utf8');
  expect(written).toMatch(/<noscript>.*Accuracy.*What is item 2\?.*@observablehq\/plot \d.*Permission to use/s);
  expect((await lacuna(['report', '--out', 'out.html', '--json'], { cwd })).json()).toEqual({
    path: join(cwd, 'out.html'),
  });
  expect(readFileSync(join(cwd, 'out.html'), 'utf8')).toBe(written);
  await report({ home, out: join(cwd, 'out.html') });
  await expect(report({ home, out: join(cwd, 'mine.html') })).rejects.toThrow(/is no report.*--overwrite/);
  await report({ home, out: join(cwd, 'mine.html'), overwrite: true });
  expect(readFileSync(join(cwd, 'mine.html'), 'utf8')).toContain('What is item 2?');

  rmSync(join(home, 'reports'), { recursive: true });
  writeFileSync(join(home, 'reports'), 'in the way');
  const shown = await lacuna(['show', '--json'], { cwd });
  expect([shown.code, shown.json().status, shown.stderr]).toEqual([
    0,
    'done',
    expect.stringMatching(/^No report was written/),
  ]);
});
