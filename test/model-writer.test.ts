import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compare, discover, evaluate, exportAnswers } from '../src/index.js';
import { lacuna } from './support/cli.js';
import { mockServer } from './support/mock-server.js';
import { pickOption } from './support/quiz.js';
import { jsonLines, scratch } from './support/scratch.js';

const stationOf = (prompt) => Number([...prompt.matchAll(/station (\d+)/gi)].at(-1)[1]);

function setUp(count = 12) {
  const rows = Array.from({ length: count }, (_, index) => ({
    id: `s${index}`,
    title: `Station ${index + 100}`,
    text: `The keeper of station ${index + 100} is Ada Right. It has been staffed all year round since it was built.`,
  }));
  const folder = scratch({ 'stations.jsonl': jsonLines(rows) });
  const paths = [join(folder, 'stations.jsonl')];
  return { folder, options: { home: join(folder, '.lacuna'), paths, embedder: 'lexical', strategy: 'random' } };
}

function writeFact({ prompt }) {
  const station = `station ${stationOf(prompt)}`;
  const fact = {
    quote: `The keeper of ${station} is Ada Right.`,
    question: `Who keeps ${station}?`,
    answer: 'Ada Right',
    wrong: ['Bo Lind', 'Cy Marsh', 'Di Noble', 'Ed Olsen', 'Flo Park', 'Gus Quinn'],
    reworded: [`Who looks after ${station}?`, `Who runs ${station}?`, `Who tends ${station}?`],
  };
  const leaning = { ...fact, question: 'Who is the keeper, according to the text?' };
  return JSON.stringify({ facts: [fact, fact, leaning] });
}

function subject(knows) {
  return mockServer({
    reply: (request) => pickOption(request, (one) => (one === 'Ada Right') === knows(request.prompt)),
  });
}

test('one call a passage serves every subject and seed, and what is dropped is counted', async () => {
  const { options } = setUp();
  const writer = await mockServer({ reply: writeFact });
  const first = await discover({ ...options, writer: writer.model, model: (await subject(() => true)).model });
  expect(first).toMatchObject({ asked: 12, gaps: 0 });
  expect(first.corpus.rejections).toEqual({ duplicate: 12, 'leans on unseen context': 12 });
  const second = await discover({
    ...options,
    writer: writer.model,
    model: (await subject(() => false)).model,
    seed: 7,
  });
  expect(second.gaps).toBe(12);
  expect(writer.requests).toHaveLength(12);
  expect(writer.requests[0].body.response_format.type).toBe('json_schema');
});

test('further wordings are asked only until the verdict is clear, and within the budget', async () => {
  const { options } = setUp();
  const writer = (await mockServer({ reply: writeFact })).model;
  // A third of the stations are known, a third in all wordings but the first, and a third not at all.
  const { model, requests } = await subject(
    (prompt) => [true, !prompt.includes('keeps'), false][stationOf(prompt) % 3],
  );
  const summary = await discover({ ...options, writer, model });
  const asked = (kind) => requests.filter(({ prompt }) => stationOf(prompt) % 3 === kind).length / 4;
  expect([0, 1, 2].map(asked)).toEqual([1, 3, 3]);
  expect(summary).toMatchObject({ asked: 28, gaps: 4, confirmation: { misses: 8, recalled: 4, open: 0 } });
  for (const budget of [2, 7, 16]) {
    expect((await discover({ ...options, writer, model, budget })).asked).toBeLessThanOrEqual(budget);
  }
});

test('a reply of the wrong shape is asked for once more, then skipped and counted', async () => {
  const { options } = setUp(3);
  const isLost = ({ prompt, body }) => stationOf(prompt) === 100 || (stationOf(prompt) === 101 && !body.temperature);
  const writer = await mockServer({ reply: (request) => (isLost(request) ? '3' : writeFact(request)) });
  const summary = await discover({ ...options, writer: writer.model, model: (await subject(() => true)).model });
  expect(summary).toMatchObject({ asked: 2, corpus: { rejections: { 'malformed reply': 1 } } });
  expect(writer.requests).toHaveLength(5);
});

test('a writer that gives nothing is stopped, with the reasons', async () => {
  const writer = await mockServer({ reply: () => writeFact({ prompt: 'station 1' }) });
  const { model } = await subject(() => true);
  const reasons = /dropped for: quotation not in the passage \(\d+\)/;
  await expect(discover({ ...setUp(3).options, writer: writer.model, model })).rejects.toThrow(reasons);
  await expect(discover({ ...setUp(400).options, writer: writer.model, model })).rejects.toThrow(reasons);
  expect(writer.requests.length).toBeLessThan(120);
});

test('--open-book tells which gaps retrieval closes, outside the budget', async () => {
  const { options } = setUp();
  const writer = (await mockServer({ reply: writeFact })).model;
  const reads = (prompt) => stationOf(prompt) < 109 && prompt.includes(`station ${stationOf(prompt)} is Ada`);
  const { model } = await subject(reads);
  const summary = await discover({ ...options, writer, model, wordings: 1, openBook: true });
  expect(summary).toMatchObject({
    asked: 24,
    gaps: 12,
    openBook: { closed: { n: 12, value: 0.75 }, retrieved: { n: 12, value: 1 } },
  });
});

test("gaps become a regression suite, and compare asks each model the other's", async () => {
  const { folder, options } = setUp();
  const { home } = options;
  const writer = (await mockServer({ reply: writeFact })).model;
  const [weak, strong] = await Promise.all([108, 102].map((from) => subject((prompt) => stationOf(prompt) >= from)));
  const a = await discover({ ...options, writer, model: weak.model });
  const regression = await evaluate({ home, benchmarks: ['last'], model: strong.model });
  expect(regression.results).toMatchObject([{ name: a.run, accuracy: { n: 8, value: 0.75 } }]);
  expect(await exportAnswers({ home, run: regression.run })).toHaveLength(8);

  const b = await discover({ ...options, writer, model: strong.model });
  const { transfer, correlation, usage, run } = await compare({ home, runs: [a.run, b.run] });
  expect(transfer).toMatchObject([
    [{ value: 1 }, { n: 8, value: 0.25 }],
    [{ n: 2, value: 1 }, { value: 1 }],
  ]);
  expect(correlation[0][1].value).toBeCloseTo(Math.sqrt(0.1), 12);
  expect(usage.calls).toBe(0);
  expect((await lacuna(['show', run], { cwd: folder })).stdout).toMatch(/Transfer[\s\S]*25\.0%[\s\S]*0\.32/);
  await expect(compare({ home, runs: [a.run, regression.run] })).rejects.toThrow(/Cannot compare/);
});
