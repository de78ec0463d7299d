import { setTimeout } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import { discover, estimate, runs } from '../src/index.js';
import { findPrice, formatUsd } from '../src/models/money/price.js';
import { startLacuna } from './support/cli.js';
import { townReply } from './support/mock-quiz.js';
import { type MockServer, mockServer } from './support/mock-server.js';
import { townRun } from './support/town-run.js';

const price = '10,40';
const billed = ({ totals }: MockServer) => (10 * totals.inputTokens + 40 * totals.outputTokens) / 1e6;

describe('a price', () => {
  it('for one model outranks one for all, which outranks the table', async () => {
    const cost = async (name: string, ...given: string[]) =>
      (await findPrice(name, given))?.({ inputTokens: 1e6, outputTokens: 1e6 });
    expect(await cost('openai:gpt-4o', 'gpt-4o=1,2', '5,5')).toBe(3);
    expect(await cost('openai:gpt-4o', 'other=1,2', '5,5')).toBe(10);
    expect(await cost('openai:gpt-4o', 'other=1,2')).toBeGreaterThan(0);
    expect(await cost('openai:not-listed')).toBeUndefined();
  });

  it("is the provider's own figure where there is one, and unknown without a count of tokens", async () => {
    const costWith = async (usage: Record<string, unknown> | null) => {
      const { model } = await mockServer({ reply: () => ({ text: 'A', usage }) });
      return (await townRun(4).evaluate({ model, price })).usage.usd;
    };
    expect([await costWith({ cost: 0.25 }), await costWith(null)]).toEqual([1, null]);
  });

  it('that names no model of the run is pointed out', async () => {
    const { model } = await mockServer();
    const onNotice = vi.fn();
    for (const name of ['mock', 'mokc']) await townRun(1).evaluate({ model, price: `${name}=1,2`, onNotice });
    expect(onNotice.mock.calls).toEqual([[expect.stringContaining('--price names "mokc"')]]);
  });

  it('is never shown as zero unless it is', () => {
    expect([null, 0, 0.00001234, 0.5, 1234.567].map(formatUsd)).toEqual([
      'unknown',
      '$0',
      '$0.0000123',
      '$0.50',
      '$1,234.57',
    ]);
  });
});

describe('--max-usd', () => {
  it('is nearly used up and never exceeded, across resumes', async () => {
    const server = await mockServer({ reply: townReply, latencyMs: 2 });
    const town = townRun(100);
    const first = await town.evaluate({ model: server.model, price, maxUsd: 0.02 });
    expect(first).toMatchObject({ status: 'stopped', usage: { usd: expect.closeTo(billed(server), 9) } });
    expect(billed(server)).toBeGreaterThan(0.016);
    await town.resume();
    expect(billed(server)).toBeLessThanOrEqual(0.02);
    expect(await town.resume({ maxUsd: 1 })).toMatchObject({ status: 'done', usage: { calls: 100 } });
  });

  it('holds when replies are as long as they may be, and some are lost', async () => {
    const server = await mockServer({ reply: () => 'word '.repeat(500), faults: 0.2, latencyMs: 5 });
    const { status } = await townRun(200).evaluate({ model: server.model, price, maxUsd: 0.2, maxReplyTokens: 100 });
    expect([status, billed(server) > 0.15, billed(server) <= 0.2]).toEqual(['stopped', true, true]);
  });

  it('says so when it lets few calls run at once', async () => {
    const { model } = await mockServer({ latencyMs: 5 });
    const onNotice = vi.fn();
    for (const maxUsd of [10, 0.2]) await townRun(8).evaluate({ model, price, maxUsd, onNotice });
    expect(onNotice.mock.calls).toEqual([[expect.stringContaining('--max-usd 0.2 has room for 2 at a time')]]);
  });

  it('does not let the calls that it held back leave together, past --rpm', async () => {
    let firstEnded = 0;
    const server = await mockServer({
      reply: async () => {
        if (firstEnded === 0) firstEnded = await setTimeout(700).then(() => performance.now());
        return 'A';
      },
    });
    await townRun(6).evaluate({ model: server.model, price, maxUsd: 10, rpm: 600 });
    expect(server.requests.at(-1)!.time - firstEnded).toBeGreaterThanOrEqual(400);
  });

  it('grades no reply that it has cut off, but books it', async () => {
    const server = await mockServer({ reply: () => `${'hmm '.repeat(500)}Answer: A` });
    const { outcomes, usage } = await townRun(9).evaluate({ model: server.model, price, maxUsd: 0.01 });
    expect([outcomes.truncated, usage.calls, usage.usd]).toEqual([0, 1, expect.closeTo(billed(server), 9)]);
  });

  it('holds when the server bills more than the prompt that it was sent', async () => {
    const server = await mockServer({ reply: () => ({ text: 'A', usage: { cost: 0.3 } }), latencyMs: 5 });
    await townRun(50).evaluate({ model: server.model, price, maxUsd: 1 });
    expect(server.totals.served).toBe(3);
  });

  it('remembers the calls that were in flight when the process was killed', async () => {
    let kill = () => {};
    const server = await mockServer({
      reply: () => {
        if (server.requests.length === 6) kill();
        return 'word '.repeat(500);
      },
      latencyMs: 50,
    });
    const { folder, home, resume } = townRun(50);
    const limits = ['--price', price, '--max-usd', '0.1', '--max-reply-tokens', '200'];
    const { child, ended } = startLacuna(['eval', 'rows.jsonl', '--home', home, '--model', server.model, ...limits], {
      cwd: folder,
    });
    kill = () => child.kill('SIGKILL');
    await ended;
    expect((await resume()).status).toBe('stopped');
    expect(billed(server)).toBeLessThanOrEqual(0.1);
  });

  it('is refused when the price is unknown', async () => {
    const server = await mockServer();
    await expect(townRun(2).evaluate({ model: server.model, maxUsd: 1 })).rejects.toThrow(/price of .* is unknown/);
    expect(server.requests).toEqual([]);
  });
});

it('--max-minutes ends a run in good order, even while calls hang', async () => {
  let isHanging = true;
  const server = await mockServer({ reply: () => (isHanging ? { socket: 'hang' } : 'A') });
  const town = townRun(20);
  expect(await town.evaluate({ model: server.model, maxMinutes: 0.005 })).toMatchObject({
    status: 'stopped',
    message: '--max-minutes 0.005 was reached.',
    outcomes: { failed: 0 },
  });
  isHanging = false;
  expect((await town.resume({ maxMinutes: 10 })).status).toBe('done');
});

describe('a dry run', () => {
  it('calls nothing, leaves no run, and comes near what eval then costs', async () => {
    const server = await mockServer({ reply: () => `${'Let me see. '.repeat(8)}Answer: A` });
    const { home, benchmarks, evaluate } = townRun(30);
    const { usage } = await estimate({ command: 'eval', home, benchmarks, model: server.model, price });
    expect([server.requests, await runs({ home }), usage.calls]).toEqual([[], [], 30]);
    await evaluate({ model: server.model });
    expect(usage.usd! / billed(server)).toBeCloseTo(1, 0);
  });

  it('prices each role of discover, on the high side when the writer wastes no question', async () => {
    const server = await mockServer({ reply: townReply });
    const { model } = server;
    const { home, paths } = townRun(100);
    const options = { home, paths, model, writer: model, checker: model, budget: 60, price };
    const { usage } = await estimate({ command: 'discover', ...options });
    expect(Object.keys(usage.roles)).toEqual(['subject', 'checker', 'writer', 'embedder']);
    await discover(options);
    expect(usage.usd).toBeGreaterThan(billed(server));
    expect(usage.usd).toBeLessThan(3 * billed(server));
  });

  it('of games gives an unknown price as unknown', async () => {
    const { model } = await mockServer();
    const { usage } = await estimate({ command: 'games play', home: townRun(1).home, model, limit: 1 });
    expect(usage).toMatchObject({ calls: 20, usd: null, highUsd: null });
  });
});
