import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { GuidedStrategy } from '../../src/discover/corpus/guided.js';
import { type DiscoverOptions, discover, exportAnswers } from '../../src/index.js';
import { Random } from '../../src/stats/random.js';
import { mockServer } from '../support/mock-server.js';
import { pickOption } from '../support/quiz.js';
import { jsonLines, scratch } from '../support/scratch.js';
import { isReaderPrompt, simulatedSectionReply } from '../support/section-writer.js';

const wordOf = (...seed: unknown[]): string => new Random(seed).sample([...'abdeghiklmnoprstu'], 7).join('');
const numberIn = (prompt: string): number => Number([...prompt.matchAll(/station (\d+)/gi)].at(-1)![1]);

/** The gaps of `random` and of `guided`, in that order. */
async function gapsOf(options: DiscoverOptions) {
  const home = scratch();
  const search = async (strategy: 'random' | 'guided') => {
    const { run } = await discover({ home, embedder: 'lexical', budget: 160, ...options, strategy });
    return (await exportAnswers({ home, run })).filter(({ isGap, arm }) => isGap && arm !== 'confirm');
  };
  return [await search('random'), await search('guided')] as const;
}

/** 600 rows on 150 pages. Each question has a word of its own, which `isNamed` says whether its evidence has too. */
function suiteOf(sourceOf: (page: number) => string, isNamed: (row: number) => boolean = () => true) {
  const rows = Array.from({ length: 600 }, (_, row) => {
    const [name, answer] = [wordOf('name', row), String(1000 + row)];
    return {
      question: `What opens the ${name} lock?`,
      answer,
      evidence: `The ${isNamed(row) ? name : wordOf('other', row)} ${wordOf('a', row)} ${wordOf('b', row)} takes ${answer}.`,
      source: sourceOf(row % 150),
    };
  });
  const byName = new Map(rows.map((row, place) => [wordOf('name', place), { ...row, place }]));
  const rowOf = (prompt: string) => byName.get(/the (\w+) lock/.exec(prompt)![1]!)!;
  return { suite: join(scratch({ 'suite.jsonl': jsonLines(rows) }), 'suite.jsonl'), rowOf };
}

test.each([
  ['fail to single out their passage', false],
  ['single out their passage', true],
])('in a suite, it learns that a system misses the questions whose words %s', async (_, isNamedMissed) => {
  const isMissed = (row: number): boolean => new Random('missed', row).next() < 0.15;
  const { suite, rowOf } = suiteOf(
    (page) => `${page}.md`,
    (row) => isMissed(row) === isNamedMissed,
  );
  const model = (prompt: string): string => (isMissed(rowOf(prompt).place) ? '7' : rowOf(prompt).answer);
  const [random, guided] = await gapsOf({ suite, model, showEvidence: false });
  expect(guided.length).toBeGreaterThan(1.5 * random.length);
});

test('a subfolder that no reply names is sought out', async () => {
  const sourceOf = (page: number): string => `${page % 3}/${page % 4}/${page}.md`;
  const { suite, rowOf } = suiteOf(sourceOf);
  const isLost = (source: unknown): boolean => String(source).startsWith('1/2/');
  const model = (prompt: string) => {
    const { source, answer, place } = rowOf(prompt);
    const others = new Random(prompt).sample([...Array(150).keys()], 3).map(sourceOf);
    const sources = [source, ...others].filter((one) => !isLost(one));
    return { answer: isLost(source) || new Random('slip', place).next() < 0.15 ? '7' : answer, sources };
  };
  const gaps = await gapsOf({ suite, model, showEvidence: false, suspectShare: 0, budget: 100 });
  const [random, guided] = gaps.map((own) => own.filter(({ source }) => isLost(source)).length);
  expect(guided).toBeGreaterThan(3 * random!);
});

test("an outdated source leads to the page's other values", async () => {
  const { suite, rowOf } = suiteOf((page) => `${page % 25}.md`);
  const model = (prompt: string) => {
    const { source, answer, evidence } = rowOf(prompt);
    const text = source === '3.md' ? evidence.replace(answer, `9${answer}`) : evidence;
    return { answer: text, sources: [{ path: source, text }] };
  };
  const [random, guided] = await gapsOf({ suite, model, suspectShare: 0, budget: 100 });
  expect(new Set(guided.map(({ cause }) => cause))).toEqual(new Set(['outdated-source']));
  expect(guided.length).toBeGreaterThan(Math.max(8, 2 * random.length));
});

/** A fifth of the stations have a long passage. */
function stations(): { paths: string[]; isLong(prompt: string): boolean } {
  const isLong = (station: number): boolean => new Random('long', station).next() < 0.2;
  const rows = Array.from({ length: 500 }, (_, row) => {
    const station = 100 + row;
    const more = Array.from({ length: isLong(station) ? 12 : 1 }, (_, at) => `It is near the ${wordOf(row, at)} pass.`);
    const text = `Since 1900 the keeper of station ${station} is Ada Right. ${more.join(' ')}`;
    return { id: `s${station}`, title: `Station ${station}`, text };
  });
  const paths = [join(scratch({ 'stations.jsonl': jsonLines(rows) }), 'stations.jsonl')];
  return { paths, isLong: (prompt) => isLong(numberIn(prompt)) };
}

function writeFact({ prompt }: { prompt: string }): string {
  const station = `station ${numberIn(prompt.slice(0, prompt.lastIndexOf('Ada Right')))}`;
  const fact = {
    quote: `Since 1900 the keeper of ${station} is Ada Right.`,
    question: `Who keeps ${station}?`,
    answer: 'Ada Right',
    wrong: ['Bo Lind', 'Cy Marsh', 'Di Noble', 'Ed Olsen', 'Flo Park', 'Gus Quinn'],
    reworded: [`Who looks after ${station}?`],
  };
  return JSON.stringify({ facts: [fact] });
}

test.each(['letters', 'open'] as const)(
  'with %s, a paid writer writes for the hard passages, and for few in vain',
  async (format) => {
    const { paths, isLong } = stations();
    const writer = await mockServer({
      reply: format === 'open' ? ({ messages }) => simulatedSectionReply(messages) : writeFact,
    });
    const subject = await mockServer({
      reply: (request) => {
        const knows = !isLong(request.prompt);
        return format === 'open'
          ? `Answer: ${knows ? 1900 : 1777}`
          : pickOption(request, (one) => (one === 'Ada Right') === knows);
      },
    });
    const options = { home: scratch(), paths, format, writer: writer.model, model: subject.model, wordings: 1 };
    const summary = await discover({ ...options, budget: 160, probesPerPassage: 1 });
    const asked = summary.errorRate.n + summary.searchErrorRate.n;
    expect(summary.searchErrorRate.value).toBeGreaterThan(0.45);
    expect(
      writer.requests.filter(({ messages }) => format !== 'open' || !isReaderPrompt(messages)).length,
    ).toBeLessThan(1.3 * asked);
  },
);

test('it lets other work through while it learns, and chooses only once it has learned', async () => {
  const { suite, rowOf } = suiteOf((page) => `${page}.md`);
  const model = (prompt: string): string => (rowOf(prompt).place % 3 ? rowOf(prompt).answer : '7');
  const options = {
    home: scratch(),
    suite,
    model,
    embedder: 'lexical',
    showEvidence: false,
    budget: 120,
    stepSize: 20,
  };
  const { run } = await discover(options);

  const { observe, propose } = GuidedStrategy.prototype;
  const [events, sawOtherWork] = [[] as string[], [] as boolean[]];
  onTestFinished(() => void vi.restoreAllMocks());
  vi.spyOn(GuidedStrategy.prototype, 'observe').mockImplementation(async function (observations) {
    let hasRun = false;
    setImmediate(() => {
      hasRun = true;
    });
    events.push('begin');
    await observe.call(this, observations);
    events.push('end');
    sawOtherWork.push(hasRun);
  });
  vi.spyOn(GuidedStrategy.prototype, 'propose').mockImplementation(function (count) {
    events.push('choose');
    return propose.call(this, count);
  });
  await discover({ ...options, startFrom: run, overlap: 1 });
  expect(new Set(sawOtherWork)).toEqual(new Set([true]));
  expect(events.join(' ')).toMatch(/^begin end choose( begin end| choose){4,}$/);
});
