import { describe, it, onTestFinished, vi } from 'vitest';
import { type WorkerOptions, worker } from '../../src/index.js';
import { REDIS_PROGRAM, type RedisServer, redisServer } from './redis.js';
import { scratch } from './scratch.js';

/** Without a server these tests are skipped, except in CI, where that fails. */
export function describeWithRedis(name: string, tests: () => void): void {
  const reason = 'neither redis-server nor valkey-server is installed';
  if (REDIS_PROGRAM) describe(name, tests);
  else if (process.env.CI) it(name, () => Promise.reject(new Error(`CI is set, and ${reason}.`)));
  else {
    process.stderr.write(`The queue's tests "${name}" were skipped: ${reason}.\n`);
    describe.skip(name, tests);
  }
}

export async function testRedis(flags: string[] = []): Promise<RedisServer> {
  const server = await redisServer(scratch(), flags);
  onTestFinished(server.kill);
  return server;
}

export function until(isSo: () => boolean | Promise<boolean>): Promise<boolean> {
  return vi.waitUntil(isSo, { timeout: 60_000, interval: 10 });
}

/** A worker in this process, which is listening once this resolves, and is stopped with the test. */
export async function testWorker(options: WorkerOptions) {
  const stopping = new AbortController();
  const notices: string[] = [];
  const ended = worker({ ...options, signal: stopping.signal, onNotice: (notice) => notices.push(notice) });
  const stop = (): typeof ended => {
    stopping.abort();
    return ended;
  };
  onTestFinished(async () => void (await stop()));
  await Promise.race([ended, until(() => notices.some((notice) => notice.includes(' serves ')))]);
  return { notices, stop };
}
