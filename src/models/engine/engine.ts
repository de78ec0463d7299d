import { ModelError, throwIfInterrupted } from '../../errors.js';
import type { Progress, Watcher } from '../../progress.js';
import { ensurePython } from './environment.js';
import { EngineDied, type EngineEvent, EngineProcess } from './process.js';

export interface EngineWatcher extends Watcher {
  /** Gets the events that are not progress. */
  onEvent?: (event: EngineEvent) => void;
}

export class EngineKeepsDying extends ModelError {}

/** The one engine that all local models of this program share. It runs while anybody holds it. */
class Engine {
  private process: EngineProcess | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private holders = 0;

  hold(): void {
    this.holders++;
  }

  /** `farewell` is sent only if the engine lives on for others. */
  async release(farewell?: object): Promise<void> {
    if (--this.holders === 0) await this.stop();
    else if (farewell) await this.enqueue(async () => this.process?.request(farewell, () => {})).catch(() => {});
  }

  /** Requests are served in order. If the engine dies, it is restarted once and the request is sent again. */
  request<Result>(message: object, watcher: EngineWatcher = {}): Promise<Result> {
    return this.enqueue(() => restartingOnce(() => this.attempt(message, watcher) as Promise<Result>, watcher));
  }

  private enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => {});
    return result;
  }

  private async attempt(message: object, watcher: EngineWatcher): Promise<unknown> {
    const { signal } = watcher;
    throwIfInterrupted(signal);
    this.process ??= new EngineProcess(await ensurePython(watcher));
    throwIfInterrupted(signal);
    // Tensor work cannot be interrupted from outside, and may take minutes.
    const abort = (): void => void this.stop();
    signal?.addEventListener('abort', abort);
    try {
      return await this.process.request(message, passOn(watcher));
    } catch (error) {
      throwIfInterrupted(signal);
      if (error instanceof EngineDied) this.process = undefined;
      throw error;
    } finally {
      signal?.removeEventListener('abort', abort);
    }
  }

  private async stop(): Promise<void> {
    const running = this.process;
    this.process = undefined;
    await running?.kill();
  }
}

export const engine = new Engine();

export async function restartingOnce<Result>(attempt: () => Promise<Result>, { onNotice }: Watcher): Promise<Result> {
  for (let isFirst = true; ; isFirst = false) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof EngineDied)) throw error;
      if (!isFirst) throw keepsDying(error);
      onNotice?.(`The engine died (${error.message}). Restarting it.`);
    }
  }
}

function keepsDying({ message }: EngineDied): EngineKeepsDying {
  return new EngineKeepsDying(
    `The engine died twice on one batch (${message}). If memory ran out, try a smaller model or ` +
      '--dtype bfloat16. "lacuna doctor" checks the installation.',
  );
}

export function passOn({ onProgress, onEvent }: EngineWatcher): (event: EngineEvent) => void {
  return (event) => ('phase' in event ? onProgress?.(event as unknown as Progress) : onEvent?.(event));
}

/** Calls a function of the engine's `OPERATIONS` on one model. */
export type Operate = <Result>(operation: string, parameters: object, watcher?: EngineWatcher) => Promise<Result>;
