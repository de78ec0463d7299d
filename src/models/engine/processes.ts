import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { InputError, throwIfInterrupted } from '../../errors.js';
import { chunk } from '../../lists.js';
import { type EngineWatcher, passOn, restartingOnce } from './engine.js';
import { ensurePython } from './environment.js';
import type { Place } from './machine.js';
import { EngineDied, EngineProcess } from './process.js';

/** What tells one of the processes from the others, and how it finds them. */
export interface Joining {
  rank: number;
  count: number;
  file: string;
}

export interface Sharing extends Pick<Place, 'device' | 'gpus'> {
  /** Whether torch.distributed can join processes on this kind of device. */
  hasBackend?: boolean;
}

const LOOPBACKS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'lo0', win32: 'Loopback Pseudo-Interface 1' };
const LOOPBACK = LOOPBACKS[process.platform] ?? 'lo';
/** Both backends would otherwise listen on the machine's network. */
const ON_LOOPBACK = { GLOO_SOCKET_IFNAME: LOOPBACK, NCCL_SOCKET_IFNAME: `=${LOOPBACK}`, NCCL_IB_DISABLE: '1' };
/** A process can report a broken connection before the death that broke it is known. */
const DEATH_NOTICED_MS = 1000;

/** The `--device` of each process. `wanted` is that of the command. */
export function shareDevices(count: number, wanted: string, { device, gpus, hasBackend }: Sharing): string[] {
  if (!hasBackend) throw new InputError(`--processes: this PyTorch cannot join processes on ${device}. Leave it out.`);
  if (device === 'cpu') return Array(count).fill('cpu');
  const isNamed = wanted.includes(':');
  const named = isNamed ? wanted.split(',') : Array.from({ length: Math.min(count, gpus) }, (_, at) => `cuda:${at}`);
  if (named.length % count === 0) return chunk(named, named.length / count).map((own) => own.join(','));
  const offer = isNamed ? `--device names ${named.length}` : `this machine has ${gpus}`;
  throw new InputError(`--processes ${count} needs ${count} GPUs, or a multiple of that in --device, and ${offer}.`);
}

/**
 * Has `count` new processes work on one request each, and gives the first one's result and events. They depend on each
 * other, so when one fails, or gives a result that `isFailure` holds of, all are ended and that is the outcome.
 */
export function inProcesses<Result>(
  count: number,
  messageOf: (joining: Joining) => object,
  isFailure: (result: Result) => boolean,
  watcher: EngineWatcher,
): Promise<Result> {
  return restartingOnce(async () => {
    const { signal } = watcher;
    const python = await ensurePython(watcher);
    const folder = await mkdtemp(join(tmpdir(), 'lacuna-processes-'));
    const processes = Array.from({ length: count }, () => new EngineProcess(python, ON_LOOPBACK));
    const end = (): Promise<unknown> => Promise.all(processes.map((one) => one.kill()));
    signal?.addEventListener('abort', end);
    try {
      throwIfInterrupted(signal);
      const requests = processes.map((one, rank) =>
        one.request(messageOf({ rank, count, file: join(folder, 'store') }), passOn(rank === 0 ? watcher : {})),
      );
      return await outcomeOf(requests as Promise<Result>[], isFailure);
    } catch (error) {
      throwIfInterrupted(signal);
      throw error;
    } finally {
      signal?.removeEventListener('abort', end);
      await end();
      await rm(folder, { recursive: true, force: true });
    }
  }, watcher);
}

function outcomeOf<Result>(requests: Promise<Result>[], isFailure: (result: Result) => boolean): Promise<Result> {
  return new Promise((resolve, reject) => {
    const fail = async (error: unknown): Promise<void> => {
      if (!(error instanceof EngineDied)) await setTimeout(DEATH_NOTICED_MS);
      reject(error);
    };
    for (const request of requests) request.then((result) => isFailure(result) && resolve(result), fail);
    Promise.all(requests).then(
      ([first]) => resolve(first!),
      () => {},
    );
  });
}
