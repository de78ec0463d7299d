import { join } from 'node:path';
import { Redis } from 'ioredis';
import { expect, it, onTestFinished } from 'vitest';
import { discover, evaluate, exportAnswers, resume, show } from '../src/index.js';
import { startLacuna } from './support/cli.js';
import { townBenchmark, townCorpus, townReply } from './support/mock-quiz.js';
import { mockServer } from './support/mock-server.js';
import { describeWithRedis, testRedis, testWorker, until } from './support/queue.js';
import { scratch } from './support/scratch.js';

const KEY = 'sk-only-the-workers-have-it';

/** A server whose replies can be held back, so that a crash is sure to meet calls in flight. */
async function stallingServer(key?: string) {
  const state = { stallFrom: Number.POSITIVE_INFINITY, stalled: 0 };
  const server = await mockServer({
    key,
    reply: async (request) => {
      if (server.requests.length > state.stallFrom) {
        state.stalled++;
        await until(() => state.stallFrom === Number.POSITIVE_INFINITY);
      }
      return townReply(request);
    },
  });
  return {
    ...server,
    async stallAfter(calls: number, stalled: number): Promise<void> {
      Object.assign(state, { stallFrom: server.requests.length + calls, stalled: 0 });
      await until(() => state.stalled >= stalled);
    },
    release: () => Object.assign(state, { stallFrom: Number.POSITIVE_INFINITY }),
  };
}

/** A search, and what it gives in one process. */
async function searchOf(model: string) {
  const folder = scratch({ 'towns.jsonl': townCorpus(40) });
  const options = { paths: [join(folder, 'towns.jsonl')], model, writer: model, checker: model, budget: 80 };
  const outcomeIn = async (home: string) => {
    const { run, usage, ...summary } = await show({ run: 'last', home });
    const { status, asked, gaps, errorRate } = summary as Awaited<ReturnType<typeof discover>>;
    return { status, asked, gaps, errorRate, calls: usage.calls, answers: await exportAnswers({ run, home }) };
  };
  await discover({ ...options, home: join(folder, 'alone') });
  const alone = await outcomeIn(join(folder, 'alone'));
  expect(alone.answers.length).toBeGreaterThan(60);
  const home = join(folder, 'queued');
  return { options: { ...options, home }, alone, outcome: () => outcomeIn(home) };
}

async function workerProcess(queue: string, model: string, env?: Record<string, string>) {
  const started = startLacuna(['worker', '--queue', queue, '--model', model, '--concurrency', '2', '--json'], { env });
  onTestFinished(() => void started.child.kill('SIGKILL'));
  await until(() => started.output.stderr.includes(' serves '));
  return started;
}

describeWithRedis('the answers are those of one process', () => {
  it('when a worker is killed, and one that is stopped finishes its calls first', async () => {
    const [{ url: queue }, server] = await Promise.all([testRedis(), stallingServer()]);
    const { options, alone, outcome } = await searchOf(server.model);
    const [killed, stopped] = await Promise.all([0, 1].map(() => workerProcess(queue, server.model)));
    const needed = server.requests.length;
    const stalled = server.stallAfter(20, 4);
    // Nor does a lost call use up a retry.
    const running = discover({ ...options, queue, retries: 0 });
    await stalled;
    killed!.child.kill('SIGKILL');
    stopped!.child.kill('SIGTERM');
    await testWorker({ queue, model: server.model });
    server.release();
    await running;
    expect(await outcome()).toEqual(alone);
    expect(server.requests).toHaveLength(2 * needed + 2);
    const ended = await stopped!.ended;
    expect([ended.code, ended.json().models]).toEqual([0, [server.model]]);
  });

  it.each([
    ['keeps nothing', []],
    ['keeps every write', ['--appendonly', 'yes', '--appendfsync', 'always']],
  ])('when a Redis that %s is killed and started again', async (_kind, flags) => {
    const [redis, server] = await Promise.all([testRedis(flags), stallingServer()]);
    const { options, alone, outcome } = await searchOf(server.model);
    await Promise.all([0, 1].map(() => testWorker({ queue: redis.url, model: server.model, concurrency: 2 })));
    const needed = server.requests.length;
    const stalled = server.stallAfter(20, 4);
    const notices: string[] = [];
    const running = discover({ ...options, queue: redis.url, onNotice: (notice) => notices.push(notice) });
    await stalled;
    await redis.kill();
    await until(() => notices.some((notice) => notice.includes('cannot be reached')));
    server.release();
    await redis.start();
    await running;
    expect(await outcome()).toEqual(alone);
    expect(server.requests).toHaveLength(2 * needed + 4);
  });

  it('when Redis is emptied under the run', async () => {
    const [{ url: queue, port }, server] = await Promise.all([testRedis(), stallingServer()]);
    const { options, alone, outcome } = await searchOf(server.model);
    await testWorker({ queue, model: server.model, concurrency: 4 });
    const stalled = server.stallAfter(20, 4);
    const running = discover({ ...options, queue });
    await stalled;
    const client = new Redis(port, '127.0.0.1');
    await client.flushall();
    client.disconnect();
    server.release();
    await running;
    expect(await outcome()).toEqual(alone);
  });

  it('when the coordinator is killed and resumed', async () => {
    const [{ url: queue }, server] = await Promise.all([testRedis(), stallingServer()]);
    const { options, alone, outcome } = await searchOf(server.model);
    await testWorker({ queue, model: server.model, concurrency: 4 });
    const { paths, model, home } = options;
    const roles = ['--model', '--writer', '--checker'].flatMap((flag) => [flag, model]);
    const stalled = server.stallAfter(50, 4);
    const first = startLacuna(['discover', ...paths, ...roles, '--budget', '80', '--home', home, '--queue', queue]);
    await stalled;
    first.child.kill('SIGKILL');
    await first.ended;
    server.release();
    await resume({ run: 'last', home });
    expect(await outcome()).toEqual(alone);
  });
});

describeWithRedis('a coordinator', () => {
  it('needs no key and no Python, and keeps --max-usd although a worker dies with paid calls', async () => {
    const [{ url: queue }, server] = await Promise.all([testRedis(), stallingServer(KEY)]);
    const cwd = scratch({ 'rows.jsonl': townBenchmark(200) });
    const [killed] = await Promise.all([0, 1].map(() => workerProcess(queue, server.model, { COMPAT_API_KEY: KEY })));
    const stalled = server.stallAfter(10, 4);
    const limits = ['--price', '1000,1000', '--max-usd', '3', '--max-reply-tokens', '16'];
    const args = ['eval', 'rows.jsonl', '--model', server.model, '--queue', queue, ...limits, '--json'];
    const running = startLacuna(args, { cwd, env: { LACUNA_PYTHON: '/no/python' } });
    await stalled;
    killed!.child.kill('SIGKILL');
    await killed!.ended;
    server.release();
    const { status, usage } = (await running.ended).json();
    const billed = (server.totals.inputTokens + server.totals.outputTokens) / 1000;
    expect([status, server.totals.served - usage.calls]).toEqual(['stopped', 2]);
    expect(billed).toBeGreaterThan(1.5);
    expect(billed).toBeLessThanOrEqual(3);
  });

  it('stops when its last worker is gone, and can be resumed without the queue', async () => {
    const [{ url: queue }, server] = await Promise.all([testRedis(), stallingServer()]);
    const folder = scratch({ 'rows.jsonl': townBenchmark(30) });
    const only = await testWorker({ queue, model: server.model, concurrency: 2 });
    const stalled = server.stallAfter(10, 2);
    const options = { benchmarks: [join(folder, 'rows.jsonl')], model: server.model, home: folder };
    const failure = evaluate({ ...options, queue, queueWait: 0.2 }).catch((error) => error);
    await stalled;
    const stopped = only.stop();
    server.release();
    await stopped;
    expect(await failure).toMatchObject({ exitCode: 1, message: expect.stringMatching(/^No worker/) });
    expect(await resume({ run: 'last', home: folder, queue: 'none' })).toMatchObject({ usage: { calls: 30 } });
    expect(server.requests).toHaveLength(30);
  });
});
