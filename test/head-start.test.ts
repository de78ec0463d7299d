import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { discover, estimate, evaluate, exportAnswers, resume } from '../src/index.js';
import { simulatedAnswer } from './support/answering.js';
import { mockServer } from './support/mock-server.js';
import { jsonLines, scratch } from './support/scratch.js';
import { simulatedSectionReply } from './support/section-writer.js';
import { suiteFolder } from './support/suite.js';

const TOPICS = ['harbour tides', 'orchard apples', 'railway signals', 'bakery ovens', 'glacier huts', 'museum coins'];
const MORE = ['library maps', 'stadium lamps', 'vineyard barrels', 'airport runways', 'theatre props', 'quarry cranes'];
const ROWS = [...TOPICS, ...MORE].flatMap((topic) =>
  Array.from({ length: 30 }, (_, n) => ({
    ...{ id: `${topic} ${n}`, type: 'fact', question: `How many ${topic} has site ${n}?`, answer: `${100 + n}` },
    ...{ evidence: `Site ${n} has ${100 + n} ${topic}.`, source: `${topic}/${n}.md`, title: topic, writer: 'a model' },
  })),
);
const isPeoples = ({ id }) => id.endsWith(' 7');

/** Knows all but the harbour. */
const model = {
  name: 'inland',
  generate: async (requests) =>
    requests.map(({ prompt }) => {
      const question = JSON.stringify(prompt);
      const text = question.includes('harbour') ? '999' : `${100 + Number(/site (\d+)/.exec(question)![1])}`;
      return { text, finish: 'stop', usage: { inputTokens: 0, outputTokens: 0 } };
    }),
};

function folder() {
  const home = scratch({
    'suite.jsonl': jsonLines(ROWS.filter((row) => !isPeoples(row))),
    'marked.jsonl': jsonLines(ROWS.map((row) => (isPeoples(row) ? { ...row, asked: true } : row))),
    'bare.csv': `question,answer\n${ROWS.filter(isPeoples)
      .map((row) => `${row.question},${row.answer}\n`)
      .join('')}`,
  });
  const searched = async (run: string) => (await exportAnswers({ home, run })).filter(({ arm }) => arm === 'search');
  return { home, at: (name: string) => join(home, name), searched };
}

test.each(['guided', 'sea'] as const)(
  "%s asks people's rows first, and goes on near their misses",
  async (strategy) => {
    const { home, at, searched } = folder();
    const options = { home, model, strategy, budget: 40, stepSize: 4, overlap: 0, baselineShare: 0.1 };
    const asked = await searched((await discover({ ...options, suite: at('marked.jsonl') })).run);
    const inOrder = asked.sort((a, b) => a.step - b.step);
    const peoples = inOrder.filter(({ question }) => question.endsWith('site 7?'));
    expect(peoples.length).toBeGreaterThan(10);
    expect(inOrder.slice(0, peoples.length)).toEqual(peoples);
    const next = inOrder.slice(peoples.length, peoples.length + 2);
    expect(next.map(({ outcome }) => outcome)).toEqual(['wrong', 'wrong']);
  },
);

test("the baseline draws alike, whichever rows are people's", async () => {
  const { home, at } = folder();
  writeFileSync(at('plain.jsonl'), jsonLines(ROWS));
  const baselineOf = async (name: string) => {
    const { run } = await discover({ home, model, suite: at(name), budget: 60, baselineShare: 0.5, confirm: false });
    const answers = await exportAnswers({ home, run });
    expect(new Set(answers.map(({ question }) => question)).size).toBe(answers.length);
    return answers.flatMap(({ arm, question }) => (arm === 'baseline' ? question : [])).sort();
  };
  expect(await baselineOf('marked.jsonl')).toEqual(await baselineOf('plain.jsonl'));
});

test.each(['guided', 'sea'] as const)(
  "%s starts near the misses of a benchmark's rows, and resumes so",
  async (strategy) => {
    const { home, at, searched } = folder();
    await evaluate({ home, model, benchmarks: [at('bare.csv')], format: 'open' });
    const notices: string[] = [];
    const options = { home, model, strategy, suite: at('suite.jsonl'), budget: 20, stepSize: 3, startFrom: 'last' };
    const controller = new AbortController();
    const onProgress = ({ phase }) => phase === 'Asking' && controller.abort();
    await expect(discover({ ...options, signal: controller.signal, onProgress })).rejects.toThrow(/nterrupted/);
    const { run } = await resume({ home, run: 'last', model, onNotice: (notice) => notices.push(notice) });
    expect(notices).toEqual([]);
    const first = (await searched(run)).filter(({ step }) => step === 0);
    expect(first.map(({ outcome }) => outcome)).toEqual(['wrong', 'wrong', 'wrong']);
  },
);

test('--asked answers the questions, asks them first and searches the documents, in one command', async () => {
  const reply = (messages) =>
    (/do i get|parking/.test(messages.at(-1).content) ? simulatedAnswer : simulatedSectionReply)(messages);
  const { at, server } = await suiteFolder(undefined, reply);
  writeFileSync(at('asked.txt'), 'how much holiday do i get\nIs parking paid for?\n');
  const subject = await mockServer({ reply: () => 'It is 77.' });
  const options = { home: at('home'), paths: [at('docs')], model: subject.model, writer: server.model, budget: 40 };
  const asked = [at('asked.txt')];
  const callsOf = async (more) =>
    (await estimate({ command: 'discover', ...options, ...more })).usage.roles.writer.calls;
  expect(await callsOf({ asked })).toBe((await callsOf({ format: 'open' })) + 3);
  const { run } = await discover({ ...options, asked });
  const answers = await exportAnswers({ home: options.home, run });
  // With a hosted writer, step 0 is the baseline's alone.
  expect(answers.filter(({ arm, step }) => arm === 'search' && step === 1)).toEqual(
    expect.arrayContaining([
      expect.objectContaining({
        question: 'how much holiday do i get',
        options: ['25'],
        source: 'leave.md',
        isGap: true,
      }),
      expect.objectContaining({ question: 'Is parking paid for?', kind: 'unanswerable', outcome: 'wrong' }),
    ]),
  );
  expect(answers.some(({ arm, step }) => arm === 'search' && step > 1)).toBe(true);
});

test.each([
  [{ startFrom: 'last' }, /there is no earlier run/],
  [{ startFrom: 'eval-000000' }, /There is no run "eval-000000"/],
  [{ startFrom: 'last', strategy: 'random' }, /guided or sea/],
  [{ asked: ['asked.txt'] }, /--asked does not go with --suite/],
])('%j is refused', async (options, message) => {
  const { home, at } = folder();
  await expect(discover({ home, model, suite: at('suite.jsonl'), ...options })).rejects.toThrow(message);
});
