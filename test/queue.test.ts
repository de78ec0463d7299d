import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Queue } from 'bullmq';
import { expect, it, onTestFinished } from 'vitest';
import {
  discover,
  evaluate,
  exportAnswers,
  loadDetector,
  oodBench,
  oodFit,
  playGames,
  resume,
  worker,
} from '../src/index.js';
import { lexicalEmbedder } from '../src/models/lexical.js';
import { parseQueueAddress } from '../src/models/queue/address.js';
import { Connection } from '../src/models/queue/connection.js';
import { KEY_PREFIX } from '../src/models/queue/job.js';
import { listWorkers, queueOf } from '../src/models/queue/offers.js';
import { Random } from '../src/stats/random.js';
import { lacuna } from './support/cli.js';
import { townBenchmark, townReply } from './support/mock-quiz.js';
import { type MockOptions, mockServer } from './support/mock-server.js';
import { describeWithRedis, testRedis, testWorker, until } from './support/queue.js';
import { freePort } from './support/redis.js';
import { scratch } from './support/scratch.js';
import { EXAMPLES, simulatedScorer } from './support/simulated.js';
import { questions, simulatedTracer } from './support/simulated-tracer.js';

function scorer(fingerprint = 'weights') {
  const { model, requests } = simulatedScorer(({ context, continuations }) =>
    continuations.map((continuation) => -new Random(context, continuation).next()),
  );
  return { model: { ...model, fingerprint, isLocal: true, batchSize: 4 }, requests };
}

async function quiz(rows: number, mock: MockOptions = {}) {
  const server = await mockServer({ reply: townReply, ...mock });
  const home = scratch({ 'rows.jsonl': townBenchmark(rows) });
  return { server, options: { benchmarks: [join(home, 'rows.jsonl')], model: server.model, home } };
}

describeWithRedis('through the queue', () => {
  it('discover scores and embeds as in one process, and every worker has a share', async () => {
    const { url: queue } = await testRedis();
    const embedder = { ...lexicalEmbedder, name: 'words', batchSize: 16 };
    const workers = await Promise.all([0, 1].map(() => testWorker({ queue, model: scorer().model, embedder })));
    const answersOf = async (models: object) => {
      const home = scratch();
      const { run } = await discover({ paths: [`${EXAMPLES}/scientists`], budget: 40, overlap: 0, home, ...models });
      return exportAnswers({ run, home });
    };
    const queued = await answersOf({ model: 'simulated', embedder: 'words', checker: 'none', queue });
    expect(queued).toEqual(await answersOf({ model: scorer().model, embedder, checker: 'none' }));
    expect(queued.length).toBeGreaterThan(20);
    for (const { stop } of workers) expect((await stop()).calls).toBeGreaterThan(0);
  });

  it('--thinking reaches the model, with its room', async () => {
    const { url: queue } = await testRedis();
    const { server, options } = await quiz(1);
    await testWorker({ queue, model: server.model });
    await evaluate({ ...options, queue, thinking: 'on' });
    expect(server.requests).toMatchObject([
      { body: { max_tokens: 6144, chat_template_kwargs: { enable_thinking: true } } },
    ]);
  });

  it('ood gets every float of its traces, and refuses to train', async () => {
    const { url: queue } = await testRedis();
    const model = { ...simulatedTracer().model, isLocal: true };
    await Promise.all([0, 1].map(() => testWorker({ queue, model })));
    const folder = scratch({ 'id.jsonl': questions('near', 120), 'far.jsonl': questions('unsure', 40) });
    const files = { id: join(folder, 'id.jsonl'), ood: [join(folder, 'far.jsonl')] };
    const queued = await oodBench({ ...files, model: 'simulated', queue, home: scratch() });
    expect(queued.results).toEqual((await oodBench({ ...files, model, home: scratch() })).results);
    await expect(oodBench({ ...files, model: 'simulated', queue, tune: true, home: scratch() })).rejects.toThrow(
      'Training does not go through a queue',
    );

    const detector = join(folder, 'detector.json');
    await oodFit({ id: files.id, model: 'simulated', queue, out: detector, home: scratch() });
    const [remote, local] = await Promise.all([
      loadDetector({ detector, model: 'simulated', queue }),
      loadDetector({ detector, model }),
    ]);
    onTestFinished(remote.close);
    const inputs = Array.from({ length: 40 }, (_, index) => `far ${index}`);
    expect(await remote.checkAll(inputs)).toEqual(await local.checkAll(inputs));
  });

  it('games are played as in one process', async () => {
    const { url: queue } = await testRedis();
    await Promise.all([0, 1].map(() => testWorker({ queue, model: scorer().model })));
    const play = async (options: object) => {
      const { games, success, relativeActions } = await playGames({ limit: 1, home: scratch(), ...options });
      return { games, success, relativeActions };
    };
    expect(await play({ model: 'simulated', queue })).toEqual({
      ...(await play({ model: scorer().model })),
      games: 5,
    });
  });

  it('failed calls are retried, and a hanging one is timed by its worker', async () => {
    const { url: queue } = await testRedis();
    let calls = 0;
    const reply: MockOptions['reply'] = (request) => (++calls === 5 ? { socket: 'hang' } : townReply(request));
    const { server, options } = await quiz(40, { faults: 0.2, reply });
    await testWorker({ queue, model: server.model });
    const { results, usage } = await evaluate({ ...options, queue, timeout: 1 });
    expect([results[0]!.accuracy.n, usage.calls]).toEqual([40, 40]);
    expect(server.totals.faults).toBeGreaterThan(3);
  });

  it('--rpm and --tpm are limits for all workers together', async () => {
    const { url: queue } = await testRedis();
    const { server, options } = await quiz(21);
    await Promise.all([0, 1, 2].map(() => testWorker({ queue, model: server.model })));
    const began = performance.now();
    await evaluate({ ...options, queue, rpm: 1200 });
    server.requests.forEach(({ time }, index) => {
      expect(time - began).toBeGreaterThanOrEqual(50 * index);
    });

    const tokens = () => server.totals.inputTokens + server.totals.outputTokens;
    const [before, stop] = [tokens(), new AbortController()];
    const limited = evaluate({ ...options, queue, tpm: 300, maxReplyTokens: 16, fresh: true, signal: stop.signal });
    await until(() => server.totals.served > 21 + 1);
    // Time enough for all the other calls, had they been let through.
    await setTimeout(1000);
    stop.abort();
    await expect(limited).rejects.toThrow(/Interrupted/);
    expect(tokens() - before).toBeLessThanOrEqual(300);
  });

  it('a refused key ends the run, names the worker, and is not passed on', async () => {
    const { url: queue } = await testRedis();
    const { server, options } = await quiz(5, { key: 'right' });
    const model = `http:${server.url}/chat/completions`;
    await testWorker({ queue, model, header: 'Authorization: Bearer wrong-key-123' });
    const error = await evaluate({ ...options, model, queue }).catch((thrown) => thrown);
    expect(error.message).toMatch(/on worker .*:\d+, the key was refused.*provided: <hidden>/);
  });
});

describeWithRedis('workers', () => {
  it('with other weights under one name are refused at the start, and left out later', async () => {
    const { url: queue } = await testRedis();
    const { options } = await quiz(8);
    const [first, other] = [scorer('weights-1'), scorer('weights-2')];
    const notices: string[] = [];
    const score: typeof first.model.score = async (batch) => {
      await until(() => notices.some((notice) => notice.includes('serves another model')));
      return first.model.score!(batch);
    };
    const original = await testWorker({ queue, model: { ...first.model, score } });
    const running = evaluate({ ...options, model: 'simulated', queue, onNotice: (notice) => notices.push(notice) });
    await until(() => notices.length > 0);
    await testWorker({ queue, model: other.model });
    const { run } = await running;
    expect([first.requests.length, other.requests.length]).toEqual([8, 0]);

    await expect(evaluate({ ...options, model: 'simulated', queue })).rejects.toThrow(
      /mixed:\n.*weights-1\n.*weights-2/,
    );
    await original.stop();
    await expect(resume({ run, home: options.home })).rejects.toThrow('The subject simulated has changed');
  });

  it('leave to the coordinator a role that none of them serves, but never the subject', async () => {
    const { url: queue } = await testRedis();
    await testWorker({ queue, model: scorer().model });
    const { model: embedder, requests } = await mockServer();
    const notices: string[] = [];
    const options = { paths: [`${EXAMPLES}/scientists`], budget: 8, queue, queueWait: 0, home: scratch() };
    await discover({ ...options, model: 'simulated', embedder, onNotice: (notice) => notices.push(notice) });
    expect(notices).toContain(`No worker serves ${embedder} as an embedder, so it runs here.`);
    expect(requests.length).toBeGreaterThan(0);

    const marker = join(options.home, 'ran');
    await expect(discover({ ...options, model: `exec:touch ${marker}` })).rejects.toThrow('They serve simulated.');
    expect(existsSync(marker)).toBe(false);
  });

  it('drop a job that holds anything but a call, and one whose coordinator is gone', async () => {
    const { url } = await testRedis();
    const { model, requests } = scorer();
    const { notices } = await testWorker({ queue: url, model });
    const connection = await Connection.open(parseQueueAddress(url), 'coordinator');
    onTestFinished(() => connection.close());
    const [member] = await listWorkers(connection);
    const queue = new Queue(queueOf(member!.offers[0]!), { connection: connection.redis, prefix: KEY_PREFIX });
    const jobOf = (context: string) => {
      return { from: connection.id, timeout: 1, capability: 'score', requests: [{ context, continuations: ['x'] }] };
    };
    await queue.add('score', { ...jobOf('names a model'), model: 'hf:another' });
    await queue.add('train', { ...jobOf('trains'), capability: 'train' });
    await queue.add('score', { ...jobOf('orphan'), from: crypto.randomUUID() });
    await queue.add('score', jobOf('proper'));
    await until(() => requests.length > 0);
    expect(requests.map(({ context }) => context)).toEqual(['proper']);
    expect(notices.filter((notice) => notice.includes('dropped'))).toHaveLength(2);
  });
});

describeWithRedis('the user is told', () => {
  it('that no worker is listening, and a worker that comes in time is used', async () => {
    const { url: queue } = await testRedis();
    const { server, options } = await quiz(3);
    const flags = ['--model', server.model, '--home', options.home, '--queue', queue, '--queue-wait', '0'];
    const { code, stderr } = await lacuna(['eval', ...options.benchmarks, ...flags]);
    expect(code).toBe(1);
    expect(stderr).toContain(
      `No worker is listening at ${queue}. Start one with: lacuna worker --queue ${queue} --model`,
    );

    const notices: string[] = [];
    const running = resume({ run: 'last', home: options.home, queueWait: 60, onNotice: (text) => notices.push(text) });
    await until(() => notices.some((notice) => notice.startsWith('No worker is listening')));
    await testWorker({ queue, model: server.model });
    expect(await running).toMatchObject({ status: 'done', usage: { calls: 3 } });
  });

  it('of a wrong password, and no password reaches a message or the store', async () => {
    const password = 'open/se"same@1';
    const { port } = await testRedis(['--requirepass', password]);
    const queueWith = (login: string): string => `redis://:${login}@127.0.0.1:${port}/2`;
    const { server, options } = await quiz(3);
    const { notices } = await testWorker({ queue: queueWith(password), model: server.model });
    const error = await evaluate({ ...options, queue: queueWith(`${password}?`) }).catch((thrown) => thrown);
    expect(error.message).toBe(
      `The queue at redis://127.0.0.1:${port}/2 refused the login. Check the password in --queue.`,
    );

    const again = { run: 'last', home: options.home, onNotice: (notice: string) => notices.push(notice) };
    await expect(resume(again)).rejects.toThrow('--queue held a credential');
    expect(await resume({ ...again, queue: queueWith(password) })).toMatchObject({ status: 'done' });
    const files = readdirSync(options.home).filter((name) => name.startsWith('store.sqlite'));
    const stored = files.map((name) => readFileSync(join(options.home, name), 'latin1')).join();
    expect(stored).toContain(`redis://<hidden>@127.0.0.1:${port}/2`);
    expect(stored + notices.join()).not.toMatch(/open\/|same@/);
  });

  it('that Redis is out of memory', async () => {
    const { url: queue } = await testRedis(['--maxmemory', '1']);
    const { options } = await quiz(3);
    await expect(evaluate({ ...options, queue })).rejects.toThrow('refuses to work (OOM');
  });
});

it('says that there is no Redis, or that --queue is no address, without repeating a password', async () => {
  const { options } = await quiz(3);
  const queue = `redis://:secret-word@127.0.0.1:${await freePort()}`;
  const unreachable =
    /^The queue at redis:\/\/127.0.0.1:\d+ cannot be reached \(connect ECONNREFUSED [\d.:]+\)\. Start/;
  await expect(evaluate({ ...options, queue })).rejects.toThrow(unreachable);
  await expect(worker({ queue, model: options.model })).rejects.toThrow(unreachable);
  await expect(evaluate({ ...options, queue: `${queue}?password=secret-word` })).rejects.toThrow(
    /^--queue: expected redis:\/\/\[\[user\]:password@\]host\[:port\]\[\/database\], or rediss:\/\/ for TLS$/,
  );
  await expect(worker({ queue })).rejects.toThrow('Name what to serve');
});
