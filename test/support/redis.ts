import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';

/** The server that this machine has, if any. */
export const REDIS_PROGRAM = ['redis-server', 'valkey-server'].find((name) => !spawnSync(name, ['--version']).error);

export type RedisServer = Awaited<ReturnType<typeof redisServer>>;

export async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A real Redis or Valkey on a free loopback port, with its files in `folder`. It keeps nothing unless `flags` say so. */
export async function redisServer(folder: string, flags: string[] = []) {
  if (!REDIS_PROGRAM) throw new Error('Neither redis-server nor valkey-server is installed. See docs/queue.md.');
  const port = await freePort();
  const args = ['--port', String(port), '--bind', '127.0.0.1', '--dir', folder, '--save', '', ...flags];
  let child: ChildProcess;

  function start(): Promise<void> {
    child = spawn(REDIS_PROGRAM!, args, { stdio: ['ignore', 'pipe', 'inherit'] });
    return new Promise((resolve, reject) => {
      let log = '';
      child.stdout!.on('data', (text) => {
        log += text;
        if (/ready to accept connections/i.test(log)) resolve();
      });
      child.on('exit', () => reject(new Error(`${REDIS_PROGRAM} ended: ${log}`)));
    });
  }

  async function kill(): Promise<void> {
    if (child.exitCode === null && child.signalCode === null && child.kill('SIGKILL')) await once(child, 'exit');
  }

  await start();
  return { port, url: `redis://127.0.0.1:${port}`, start, kill };
}
