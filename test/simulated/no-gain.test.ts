import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeDiscovery } from '../../src/cli/summaries/discover.js';
import { Prospects } from '../../src/discover/prospects.js';
import { discover, exportAnswers, report, resume } from '../../src/index.js';
import { groupBy } from '../../src/lists.js';
import { Random } from '../../src/stats/random.js';
import { botServer, HANDBOOK, HANDBOOK_SUITE, STALE_TRAVEL } from '../support/bot.js';
import { graphSubject, skewedTriples, toTsv } from '../support/graph-subject.js';
import { jsonLines, scratch } from '../support/scratch.js';

/** A page has from 1 to 40 rows, and the answer stands in the question. */
function suiteOf(pages: number): string {
  const rows = Array.from({ length: pages }, (_, page) =>
    Array.from({ length: page % 10 === 0 ? 40 : 1 }, (_, row) => {
      const answer = String(1000 + 100 * page + row);
      return {
        question: `Which code has lock L${answer}?`,
        answer,
        evidence: `${new Random(answer).sample([...'abdeghiklmnoprstu'], 7).join('')}: ${answer}.`,
        source: `${page}.md`,
      };
    }),
  );
  return join(scratch({ 'suite.jsonl': jsonLines(rows.flat()) }), 'suite.jsonl');
}

const missing = (share: number) => (prompt: string) => {
  const [code] = /\d+/.exec(prompt)!;
  return new Random(code).next() < share ? '7' : code;
};

test('a subject that misses every free answer is said to leave nothing to gain, and more documents are covered', async () => {
  const options = { home: scratch(), suite: suiteOf(150), model: missing(1), budget: 200, showEvidence: false };
  const random = await discover({ ...options, strategy: 'random' });
  const guided = await discover(options);
  expect(random.noGain).toEqual({ reason: 'at-chance', coverageProbes: 0 });
  expect(guided.noGain?.reason).toBe('at-chance');
  expect(guided.noGain?.coverageProbes).toBeGreaterThan(20);
  expect(guided.corpus!.askedDocuments).toBeGreaterThan(1.3 * random.corpus!.askedDocuments);

  const words =
    /cannot gain on a random draw here, since nearly every random probe is missed\. It chose \d+ probes for coverage/;
  expect(describeDiscovery(guided).join('\n')).toMatch(words);
  expect(readFileSync((await report({ home: options.home, runs: ['last'] })).path, 'utf8')).toMatch(words);
});

test('a budget near the number of facts reaches every document, and a smaller one is a search', async () => {
  const options = { home: scratch(), suite: suiteOf(30), model: missing(0.4), showEvidence: false };
  const near = await discover({ ...options, budget: 140 });
  expect(near.noGain?.reason).toBe('few-facts');
  expect(near.corpus?.askedDocuments).toBe(30);
  expect((await discover({ ...options, budget: 70 })).noGain).toBeNull();
});

test('a run that is interrupted after it has turned to coverage ends as an unbroken one', async () => {
  const options = { suite: suiteOf(150), budget: 200, showEvidence: false };
  const [whole, broken, stop] = [scratch(), scratch(), new AbortController()];
  let calls = 0;
  const model = (prompt: string): string => {
    if (++calls === 380) stop.abort();
    return missing(1)(prompt);
  };
  const unbroken = await discover({ ...options, home: whole, model });
  await discover({ ...options, home: broken, model, signal: stop.signal }).catch(() => {});
  expect(stop.signal.aborted).toBe(true);
  expect(await resume({ home: broken, run: 'last', model })).toMatchObject({ noGain: unbroken.noGain });
  const questionsOf = async (home: string) =>
    (await exportAnswers({ home, run: 'last' })).map(({ question }) => question);
  expect(await questionsOf(broken)).toEqual(await questionsOf(whole));
});

test('a graph is covered when its subject guesses or its facts are few, and searched otherwise', async () => {
  const triples = skewedTriples();
  const search = async (knows: boolean | undefined, budget: number, size = triples.length) => {
    const [home, paths] = [scratch(), [join(scratch({ 'g.tsv': toTsv(triples.slice(0, size)) }), 'g.tsv')]];
    const { model } = graphSubject(triples, ({ head }) => knows ?? new Random(head).next() < 0.5);
    const { noGain } = await discover({ home, paths, graph: true, model, budget, baselineShare: 0.4, checker: 'none' });
    const searched = (await exportAnswers({ home, run: 'last' })).filter(({ arm }) => arm === 'search');
    return { noGain, last: searched.slice(-(noGain?.coverageProbes ?? 0)) };
  };
  const guessed = await search(false, 400);
  expect(guessed.noGain?.reason).toBe('at-chance');
  expect(guessed.last.length).toBeGreaterThan(20);
  expect(groupBy(guessed.last, ({ source }) => source.head).size).toBe(guessed.last.length);
  expect((await search(undefined, 150, 150)).noGain?.reason).toBe('few-facts');
  expect((await search(undefined, 400)).noGain).toBeNull();
});

test.each([
  { options: 4, error: 0.75, answers: 200, least: 0.85, most: 1 },
  { options: 4, error: 0.6, answers: 600, least: 0, most: 0.05 },
  { options: 0, error: 0.99, answers: 60, least: 0.95, most: 1 },
  { options: 0, error: 0.75, answers: 600, least: 0, most: 0.03 },
])('how many runs ever turn to coverage, with $options options and $error missed', (trial) => {
  const run = { id: '', store: { run() {} } };
  const answer = { format: 'letters', wording: { options: trial.options > 0 ? Array(trial.options) : undefined } };
  const turned = Array.from({ length: 300 }, (_, seed) => {
    const [random, prospects] = [new Random(seed), new Prospects(run, 1, () => 100)];
    const watched = prospects.watching({ propose: async () => [], observe() {} });
    return Array.from({ length: trial.answers / 4 }).some(() => {
      const misses = Array.from({ length: 4 }, () => random.next() < trial.error);
      watched.observe(
        misses.map((isMiss) => ({
          probe: { id: '' },
          isBaseline: true,
          answer: { ...answer, outcome: isMiss ? 'wrong' : 'correct' },
        })),
      );
      return prospects.reason === 'at-chance';
    });
  });
  expect(turned.filter(Boolean).length / 300).toBeGreaterThanOrEqual(trial.least);
  expect(turned.filter(Boolean).length / 300).toBeLessThanOrEqual(trial.most);
});

test('where the facts are few, suspects are still tested in full, and a missing folder is named', async () => {
  const { model } = await botServer({ without: ['working'], stale: STALE_TRAVEL });
  const summary = await discover({ home: scratch(), paths: [HANDBOOK], suite: HANDBOOK_SUITE, model, format: 'open' });
  expect(summary.noGain?.reason).toBe('few-facts');
  expect(summary.byFolder.filter(({ isWeak }) => isWeak).map(({ name }) => name)).toEqual(['working']);
});
