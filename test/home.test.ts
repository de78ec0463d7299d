import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { lacuna, ROOT } from './support/cli.js';
import { townCorpus, townReply } from './support/mock-quiz.js';
import { mockServer } from './support/mock-server.js';
import { scratch } from './support/scratch.js';

async function towns() {
  const cwd = scratch({ 'towns.jsonl': townCorpus(100) });
  const { model } = await mockServer({ reply: townReply, latencyMs: 20 });
  const search = (home: string, seed = '0') => [
    ...['discover', 'towns.jsonl', '--model', model, '--writer', model, '--embedder', 'lexical'],
    ...['--budget', '120', '--seed', seed, '--home', home, '--json'],
  ];
  const answers = async (home: string, run = 'last') => {
    const { stdout } = await lacuna(['export', run, '--home', home], { cwd });
    expect(stdout.split('\n').length).toBeGreaterThan(100);
    return stdout;
  };
  return { cwd, search, answers };
}

test('two runs that share a new home at once give the answers that each gives alone', async () => {
  const { cwd, search, answers } = await towns();
  const seeds = ['1', '2'];
  const together = await Promise.all(seeds.map((seed) => lacuna(search('shared', seed), { cwd })));
  for (const [at, seed] of seeds.entries()) {
    expect(together[at].code, together[at].stderr).toBe(0);
    await lacuna(search(seed, seed), { cwd });
    expect(await answers('shared', together[at].json().run)).toBe(await answers(seed));
  }
});

// A limit on a file's size fails a write as a full disk does, and needs no privileges.
test.skipIf(process.platform === 'win32')('a write that fails gives its cause, and the run resumes', async () => {
  const { cwd, search, answers } = await towns();
  const command = [process.execPath, `${ROOT}bin/lacuna.js`, ...search('small')];
  const child = spawn('bash', ['-c', 'ulimit -f 1500 && exec "$@"', 'bash', ...command], { cwd });
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/Cannot write to .*store\.sqlite: .*free space/)]);
  expect(stderr).not.toMatch(/^\s+at /m);

  expect((await lacuna(['resume', 'last', '--home', 'small', '--json'], { cwd })).json().status).toBe('done');
  await lacuna(search('large'), { cwd });
  expect(await answers('small')).toBe(await answers('large'));
});
