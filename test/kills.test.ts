// Kills between writes that belong together.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { Random } from '../src/stats/random.js';
import { simulatedAnswer } from './support/answering.js';
import { HANDBOOK, HANDBOOK_SUITE } from './support/bot.js';
import { lacuna, ROOT, startLacuna } from './support/cli.js';
import { KITCHEN, kitchenFiles, SUGAR_TASK } from './support/games.js';
import { townCorpus } from './support/mock-quiz.js';
import { mockServer } from './support/mock-server.js';
import { scratch } from './support/scratch.js';
import { simulatedSectionReply } from './support/section-writer.js';
import { DOCUMENTS } from './support/suite.js';

const PRELOAD = { NODE_OPTIONS: `--import=${pathToFileURL(join(ROOT, 'test/support/die-after.mjs'))}` };
const MONEY = join(HANDBOOK, 'money');

async function killed(args: string[], cwd: string, write: RegExp, match = 1) {
  const env = { ...PRELOAD, DIE_AFTER: write.source, DIE_AT_MATCH: String(match) };
  const { child, ended } = startLacuna(args, { cwd, env });
  const { stderr } = await ended;
  expect(child.signalCode, stderr).toBe('SIGKILL');
}

async function summaryOf(args: string[], cwd: string) {
  const ended = await lacuna([...args, '--json'], { cwd });
  expect(ended.code, ended.stderr).toBe(0);
  return ended.json();
}

const resumed = (cwd: string) => summaryOf(['resume', 'last'], cwd);
const sectionWriter = () => mockServer({ reply: ({ messages }) => simulatedSectionReply(messages) });
const answerer = () => mockServer({ reply: ({ messages }) => simulatedAnswer(messages) });

test.each([
  ['documents', async () => [MONEY, '--writer', (await sectionWriter()).model]],
  ['a graph', async () => [join(ROOT, 'examples/graph/world.tsv'), '--graph']],
  ["people's questions", async () => ['docs', '--asked', 'asked.txt', '--writer', (await answerer()).model]],
])('a suite for %s ends with the same files, counts and calls, wherever its saving is killed', async (_, argsOf) => {
  const args = ['questions', ...(await argsOf()), '--out', 'suite.jsonl'];
  const files = { ...DOCUMENTS, 'asked.txt': 'How much holiday do I get?\nIs parking paid for?\nWrite me a poem\n' };
  const outcome = (cwd: string, { run, out, usage, ...counts }) => ({
    ...{ counts, calls: usage.calls },
    files: ['suite.jsonl', 'suite.jsonl.notes'].map((name) => readFileSync(join(cwd, name), 'utf8')),
  });
  const whole = scratch(files);
  const expected = outcome(whole, await summaryOf(args, whole));
  expect(expected.counts.added).toBeGreaterThan(0);
  for (const write of [/file suite.jsonl$/, /file suite.jsonl.notes/, /writing/]) {
    const cwd = scratch(files);
    await killed(args, cwd, write);
    expect(outcome(cwd, await resumed(cwd)), write.source).toEqual(expected);
  }
});

test('a vector whose cost is counted is not paid for again', async () => {
  const [cwd, embedder] = [scratch({ 'towns.jsonl': townCorpus(30) }), await mockServer()];
  await killed(['index', 'towns.jsonl', '--embedder', embedder.model], cwd, /usage/, 2);
  expect((await resumed(cwd)).usage.calls).toBe(30);
});

test("a new judge's grades are not stored without the judge", async () => {
  const subject = await mockServer({ reply: ({ prompt }) => `It is as page ${new Random(prompt).int(9)} has it` });
  const judge = await mockServer({ reply: ({ prompt }) => `Answer: ${/^([AB])\. Yes/m.exec(prompt)?.[1]}` });
  const cwd = scratch();
  await lacuna(['eval', HANDBOOK_SUITE, '--model', subject.model, '--judge', 'none', '--limit', '12'], { cwd });
  await killed(['regrade', 'last', '--judge', judge.model], cwd, /grades/);
  expect((await summaryOf(['runs'], cwd))[0].settings.judge).toBe(judge.model);
});

test('a proposed domain is written once', async () => {
  const { model } = await mockServer({
    reply: () => JSON.stringify({ ...KITCHEN, actions: KITCHEN.actions.slice(0, 2) }),
  });
  const [cwd, flags] = [scratch(), '--out out --topic Tea --truths 3 --actions 2'.split(' ')];
  await killed(['games', 'propose', '--model', model, ...flags], cwd, /file tea/);
  expect((await resumed(cwd)).domains).toMatchObject([{ path: expect.stringMatching(/tea\.json$/) }]);
  expect(readdirSync(join(cwd, 'out'))).toEqual(['tea.json']);
});

test("a killed run's book is known as Lacuna's own", async () => {
  const book = 'If salty, not Sugar Flour. If mild, not Salt. If 0 to 1, not Sugar Salt. If 1 to 9, not Flour.';
  const read = (prompt: string) => new RegExp(`If ${/shows "(.*?)"/.exec(prompt)![1]}, not (.*?)\\.`).exec(prompt)?.[1];
  const { model } = await mockServer({
    reply: ({ prompt }) =>
      prompt.startsWith('Book:') ? JSON.stringify({ rulesOut: read(prompt)?.split(' ') ?? [] }) : book,
  });
  const cwd = scratch(kitchenFiles([SUGAR_TASK]));
  const args = [...'games book --domain kitchen.json --tasks tasks.jsonl --out books --writer'.split(' '), model];
  await killed(args, cwd, /file seed=/);
  expect(await summaryOf(args, cwd)).toMatchObject({ count: 1, replaced: [] });
});

test('a repair that is stopped while it writes its suite says how to go on, and pays for nothing twice', async () => {
  const writer = await sectionWriter();
  const [cwd, args] = [scratch(), ['repair', MONEY, '--data-only', '--out', 'out', '--writer', writer.model]];
  const stopped = await lacuna(args, { cwd, env: { ...PRELOAD, DIE_AFTER: 'advice', DIE_OF: 'SIGINT' } });
  expect(stopped).toMatchObject({ code: 130, stderr: expect.stringMatching(/The same command goes on\.\n$/) });
  expect((await lacuna(['resume', 'last'], { cwd })).stderr).toMatch(/only writes the suite of a repair/);
  const calls = writer.requests.length;
  expect(await summaryOf(args, cwd)).toMatchObject({ kind: 'repair', status: 'done' });
  expect(writer.requests).toHaveLength(calls);
});
