import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { kitchenFiles, SUGAR_TASK, TREES } from '../../test/support/games.js';
import { apiError, type MockOptions, type MockRequest, mockServer } from '../../test/support/mock-server.js';
import { jsonLines, scratch } from '../../test/support/scratch.js';
import { digest } from '../digest.js';
import { resume } from '../history/history.js';
import type { ScoreRequest } from '../models/model.js';
import { Random } from '../stats/random.js';
import { exportGames } from './export.js';
import { generateGames } from './generate.js';
import { playGames } from './play.js';
import { scoreGames } from './score.js';

const tagged = (name: string) => `<ANSWER>${name}</ANSWER>`;
const saying =
  (...replies: string[]) =>
  ({ messages }: MockRequest) =>
    replies[(messages.length - 1) / 2]!;
const OPTIMAL = ['Taste', 'Grain size', 'Sugar'].map(tagged);

function kitchen(tasks?: object[], more: Record<string, string> = {}) {
  const home = scratch({ ...kitchenFiles(tasks), ...more });
  return { home, domain: `${home}/kitchen.json`, tasks: `${home}/tasks.jsonl` };
}

async function play(reply: MockOptions['reply'], options: object = {}) {
  return playGames({ ...kitchen(), model: (await mockServer({ reply })).model, ...options });
}

describe('playGames', () => {
  it('lets a hosted model that follows the exported games win 20 tasks without a mistake', async () => {
    const home = scratch();
    const files = { domain: TREES, tasks: `${home}/tasks.jsonl` };
    await generateGames({ domain: TREES, out: files.tasks, count: 20, truths: 6 });
    const { path } = await exportGames({ ...files, out: `${home}/chats.jsonl` });
    const chats = readFileSync(path, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).messages);
    const reply = ({ messages }: MockRequest) =>
      chats.find((chat) => JSON.stringify(chat.slice(0, messages.length)) === JSON.stringify(messages))[messages.length]
        .content;
    const server = await mockServer({ reply, latencyMs: 50 });

    const played = await playGames({ ...files, home, model: server.model });
    const all = { n: 20, value: 1 };
    expect(played).toMatchObject({ status: 'done', success: all, optimalGames: all, luckyWins: { value: 0 } });
    expect(server.totals.mostAtOnce).toBeGreaterThan(1);
    expect(played.tokensPerGame!.value * 20).toBeCloseTo(server.totals.inputTokens + server.totals.outputTokens);
  });

  it.each([
    [
      ['Taste', 'Sugar'],
      { ending: 'won', isLucky: true, firstMistake: { step: 2, played: 'Sugar', best: ['Grain size'] } },
    ],
    [
      ['Colour', 'Salt'],
      { ending: 'wrong', actionsTaken: 1, firstMistake: { step: 1, best: ['Taste', 'Grain size'] } },
    ],
    [
      ['Taste', 'Grain size', 'Taste', 'Sugar'],
      { ending: 'won', isLucky: false, firstMistake: { step: 3, best: ['Sugar'] } },
    ],
    [Array(4).fill('Colour'), { ending: 'out-of-steps', actionsTaken: 4 }],
    [['Taste', 'Pepper'], { ending: 'parse-error', firstMistake: null }],
  ])('judges the game %j', async (moves, result) => {
    expect((await play(saying(...moves.map(tagged)), { maxSteps: 4 })).results).toMatchObject([result]);
  });

  it('plays a recovered move unless it is strict, and keeps a truncated game out of the rates', async () => {
    const reply = saying('The answer is **sugar**.');
    const recovered = { moves: 1, wins: 1 };
    expect(await play(reply)).toMatchObject({ success: { value: 1 }, recovered });
    expect(await play(reply, { strict: true })).toMatchObject({
      success: { n: 1, value: 0 },
      parseErrors: 1,
      recovered,
    });
    expect(await play(reply, { maxReplyTokens: 2 })).toMatchObject({ success: { n: 0 }, endings: { truncated: 1 } });
  });

  it('leaves flawed tasks out of just the figures that they would corrupt', async () => {
    const tasks = [SUGAR_TASK, { ...SUGAR_TASK, valid_truth: 'Salt' }, { ...SUGAR_TASK, truths: ['Sugar'] }];
    const played = await play(saying(...OPTIMAL), kitchen(tasks));
    expect(played).toMatchObject({ flawedTasks: 1, success: { n: 2 }, relativeActionsIn: { all: { n: 1 } } });
    expect(played.relativeActions).toBeCloseTo(2 / (5 / 3) - 1);
    expect(played.byDifficulty.map(({ games }) => games)).toEqual([1, 1]);
  });

  it('sends a local model the batches of an unbroken run when it resumes', async () => {
    const player = (stopAt = Infinity) => {
      const [stop, batches] = [new AbortController(), [] as string[]];
      async function score(requests: ScoreRequest[]) {
        if (batches.push(digest(requests)) === stopAt) stop.abort();
        return requests.map(({ context, continuations }) => ({
          logProbs: continuations.map((move) => -new Random(context, move).next()),
          usage: { inputTokens: 0, outputTokens: 0 },
        }));
      }
      return { batches, signal: stop.signal, model: { name: 'player', isLocal: true, batchSize: 4, score } };
    };
    const [whole, first, second, home] = [player(), player(5), player(), scratch()];
    const options = { domain: TREES, limit: 16 };
    const { results } = await playGames({ ...options, home: scratch(), model: whole.model });
    await expect(playGames({ ...options, home, model: first.model, signal: first.signal })).rejects.toThrow(/nterrupt/);
    expect(await resume({ home, run: 'last', model: second.model })).toMatchObject({ results });
    expect([...first.batches, ...second.batches]).toEqual(whole.batches);
  });

  it('stops at its budget, resumes, and asks nothing twice', async () => {
    const server = await mockServer({ reply: saying(...OPTIMAL) });
    const options = { ...kitchen(), model: server.model, repeats: 5 };
    const stopped = await playGames({ ...options, budget: 7 });
    expect([stopped.status, stopped.games, server.requests.length]).toEqual(['stopped', 2, 7]);
    expect(await resume({ home: options.home, run: 'last', budget: 15 })).toMatchObject({ status: 'done', games: 5 });
    expect(await playGames(options)).toMatchObject({ games: 5, usage: { calls: 0 } });
    expect(server.requests).toHaveLength(15);
  });

  it('keeps what was played when the quota ends', async () => {
    let allowed = 2;
    const reply = (request: MockRequest) =>
      allowed-- > 0 ? saying(...OPTIMAL)(request) : apiError(429, 'No quota', 'insufficient_quota');
    const files = kitchen();
    await expect(play(reply, files)).rejects.toMatchObject({ run: expect.any(String) });
    allowed = 1;
    expect(await resume({ home: files.home, run: 'last' })).toMatchObject({ success: { n: 1, value: 1 } });
  });

  it('shows supplied books, or symbols, and never an observation in advance', async () => {
    const server = await mockServer();
    const files = kitchen([SUGAR_TASK, { ...SUGAR_TASK, seed: 7 }], {
      'books/seed=0.txt': 'First book',
      'books/7.md': 'Other book',
    });
    await playGames({ ...files, model: server.model, books: `${files.home}/books` });
    expect(server.requests.map(({ prompt }) => /\w+ book\n/.exec(prompt)![0]).sort()).toEqual([
      'First book\n',
      'Other book\n',
    ]);
    expect(server.requests[0]!.prompt).not.toMatch(/mild|white/);
    await playGames({ ...files, model: server.model, anonymise: true });
    expect(server.requests.at(-1)!.prompt).not.toMatch(/Sugar|Taste|salty/);
    await expect(playGames({ ...files, model: server.model, books: files.home })).rejects.toThrow('no seed=0.txt');
  });

  it('offers a model that scores the legal moves only, on fresh tasks of every example domain', async () => {
    const usage = { inputTokens: 1, outputTokens: 0 };
    const score = async (requests: ScoreRequest[]) =>
      requests.map(({ continuations }) => ({ usage, logProbs: continuations.map((_, index) => -index) }));
    const played = await playGames({ home: scratch(), model: { name: 'first move', score }, limit: 2 });
    expect(played.results.map(({ actionsTaken }) => actionsTaken)).toEqual(Array(10).fill(6));
    expect(played).toMatchObject({ parseErrors: 0, byDomain: Array(5).fill({ games: 2 }) });
  });
});

describe('scoreGames', () => {
  const score = (record: object) => {
    const files = kitchen(undefined, { 'games.jsonl': jsonLines([record]) });
    return scoreGames({ ...files, recorded: `${files.home}/games.jsonl` });
  };

  it('goes by the replies and the published reader, and not by the recorded verdicts', async () => {
    const games = [OPTIMAL, [tagged('Salt')], [tagged('sugar')], [tagged('Taste')]];
    expect(
      await score({ seed: 0, trajectories: games.map((replies) => ({ generated_text: replies, successful: true })) }),
    ).toMatchObject({
      games: 4,
      success: { n: 4, value: 0.25 },
      endings: { won: 1, wrong: 1, 'parse-error': 1, 'out-of-steps': 1 },
      recovered: { moves: 1, wins: 1 },
      disputedVerdicts: 3,
    });
  });

  it('refuses games of other tasks', async () => {
    const trajectories = [{ generated_text: OPTIMAL, observations: [null, { action: 'Taste', observation: 'salty' }] }];
    await expect(score({ seed: 0, trajectories })).rejects.toThrow(/line 1: "Taste" showed "salty"/);
    await expect(score({ seed: 3, trajectories })).rejects.toThrow('no task with the seed 3');
  });
});
