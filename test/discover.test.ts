import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { lacuna, SMALL_MODEL, startLacuna } from './support/cli.js';
import { childrenOf, isRunning } from './support/processes.js';
import { scratch } from './support/scratch.js';
import { EXAMPLES } from './support/simulated.js';

const DISCOVER = [
  'discover',
  join(EXAMPLES, 'scientists'),
  '--model',
  SMALL_MODEL,
  '--embedder',
  'lexical',
  '--budget',
  '24',
];
const POLL = { timeout: 250_000, interval: 200 };

test('a real model is searched, and after kill -9 a resume gives the answers of an unbroken run', async () => {
  const [whole, broken] = [scratch(), scratch()];
  const exported = async (cwd: string) => (await lacuna(['export', 'last', '--as', 'answers'], { cwd })).stdout;

  const unbroken = await lacuna([...DISCOVER, '--json'], { cwd: whole });
  expect(unbroken.code, unbroken.stderr).toBe(0);
  const summary = unbroken.json();
  expect(summary).toMatchObject({ status: 'done', checker: SMALL_MODEL, usage: { usd: 0, cachedCalls: 0 } });
  expect(summary.outcomes.correct).toBeGreaterThan(0);
  expect((await lacuna(['show'], { cwd: whole })).stdout).toMatch(/misses \d.* questions[\s\S]*Worst gaps/);

  const { child, ended, output } = startLacuna(DISCOVER, { cwd: broken });
  await expect.poll(() => output.stderr, POLL).toContain('Loading');
  const engine = await vi.waitUntil(() => childrenOf(child.pid!, 'serve.py')[0], POLL);
  await expect.poll(() => output.stderr, POLL).toContain('Asking');
  await expect.poll(() => exported(broken), POLL).not.toBe('');
  child.kill('SIGKILL');
  await ended;
  await expect.poll(() => isRunning(engine), POLL).toBe(false);

  const resumed = await lacuna(['resume', 'last', '--json'], { cwd: broken });
  expect(resumed.json()).toMatchObject({ status: 'done', gaps: summary.gaps, errorRate: summary.errorRate });
  const choices = (lines: string) =>
    lines
      .trim()
      .split('\n')
      .map((line) => ({ ...JSON.parse(line), probabilities: undefined }));
  expect(choices(await exported(broken))).toEqual(choices(await exported(whole)));
});

test('Ctrl-C exits with 130 and says how to go on', async () => {
  const { child, ended, output } = startLacuna(DISCOVER, { cwd: scratch() });
  await expect.poll(() => output.stderr, POLL).toContain('Loading');
  child.kill('SIGINT');
  expect(await ended).toMatchObject({ code: 130, stderr: expect.stringMatching(/lacuna resume discover-\w+\n$/) });
});
