import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { type CustomModel, discover, exportAnswers, resume } from '../src/index.js';
import { textOf } from '../src/models/prompt.js';
import { Random } from '../src/stats/random.js';
import { readSuite } from '../src/suite/read.js';
import { ROOT } from './support/cli.js';
import { scratch } from './support/scratch.js';

const suite = `${ROOT}examples/corpus.suite.jsonl`;
const rows = (await readSuite(suite, {})).map(({ row }) => row);
const OPTIONS = { suite, format: 'open', embedder: 'lexical', budget: 100 } as const;

type Knows = (prompt: string, fact: unknown, batch: number) => boolean;
/** And slips on some prompts. */
const knowsHalf: Knows = (prompt, fact) => new Random(fact).next() < 0.5 && new Random(prompt).next() < 0.8;

/**
 * A local subject. As in the engine, calls that are made together
 * share a batch. It stops its run at one of those.
 */
function subject(stopAt = Infinity, isRight: Knows = knowsHalf) {
  const [stop, batches] = [new AbortController(), [] as number[]];
  const reply = (prompt: string): string => {
    const row = rows.find(({ question, wordings = [] }) =>
      [question, ...wordings].some((one) => prompt.includes(one)),
    )!;
    return isRight(prompt, row.id, batches.length) || prompt.includes('Read this first')
      ? row.answer
      : 'Zanzibar, 1066';
  };
  let isOpen = false;
  const model: CustomModel = {
    ...{ name: 'half', isLocal: true, batchSize: 64 },
    async generate(requests) {
      if (!isOpen && batches.length === stopAt) stop.abort();
      stop.signal.throwIfAborted();
      batches.push((isOpen ? batches.pop()! : 0) + requests.length);
      isOpen = true;
      await setImmediate();
      isOpen = false;
      const usage = { inputTokens: 0, outputTokens: 0 };
      return requests.map(({ prompt }) => ({ text: reply(textOf(prompt)), finish: 'stop', usage }));
    },
  };
  return { model, batches, signal: stop.signal };
}

test('a local subject that writes gets the baseline at once, and then a step with all that follows earlier misses', async () => {
  const [home, { model, batches }] = [scratch(), subject()];
  const summary = await discover({ ...OPTIONS, home, model });
  const answers = await exportAnswers({ home, run: 'last' });
  const countOf = (arm: string, step: number) => answers.filter((one) => one.arm === arm && one.step === step).length;
  const baselineMisses = answers.filter(({ arm, outcome }) => arm === 'baseline' && outcome === 'wrong').length;
  expect([countOf('baseline', 0), countOf('search', 0)]).toEqual([20, 0]);
  expect(countOf('search', 1)).toBeGreaterThan(8);
  expect(batches.slice(0, 2)).toEqual([20, countOf('search', 1) + baselineMisses]);
  expect(batches.length).toBeLessThan(15);
  expect([99, 100]).toContain(summary.asked);
  expect(summary.gaps).toBeGreaterThan(15);
  const confirmed = new Set(answers.filter(({ arm }) => arm === 'confirm').map(({ fact }) => fact));
  expect(confirmed.size).toBe(summary.confirmation.misses);
});

test('the last step leaves prompts for the repeats that the misses before it turn out to need', async () => {
  // It is right only in the fourth batch, which holds the confirmations of the second step of the search.
  const { model } = subject(Infinity, (_prompt, fact, batch) => batch === 4 && new Random(fact).next() < 0.5);
  const home = scratch();
  await discover({ ...OPTIONS, home, model });
  const again = (await exportAnswers({ home, run: 'last' })).filter(({ arm, step }) => arm === 'confirm' && step === 2);
  expect(again.length).toBeGreaterThanOrEqual(2 * new Set(again.map(({ fact }) => fact)).size);
});

test('such a search resumes, from any round, to the answers of an unbroken one', async () => {
  const whole = { home: scratch(), ...subject() };
  await discover({ ...OPTIONS, home: whole.home, model: whole.model });
  const expected = await exportAnswers({ home: whole.home, run: 'last' });
  for (const stopAt of [1, 3, whole.batches.length - 1]) {
    const [home, first, second, notices] = [scratch(), subject(stopAt), subject(), [] as string[]];
    await expect(discover({ ...OPTIONS, home, model: first.model, signal: first.signal })).rejects.toThrow(
      /Interrupted/,
    );
    await resume({ home, run: 'last', model: second.model, onNotice: (notice) => notices.push(notice) });
    expect(await exportAnswers({ home, run: 'last' })).toEqual(expected);
    expect([...first.batches, ...second.batches]).toEqual(whole.batches);
    expect(notices.join()).not.toContain('What it has asked stands');
  }
});
