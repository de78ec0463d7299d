import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { join } from 'node:path';
import { InputError, ModelError } from '../../errors.js';
import { ENGINE_FOLDER } from './environment.js';
import { readFrames } from './frames.js';

/** What the engine reports while it works. One with a `phase` is progress. */
export type EngineEvent = Record<string, unknown>;

interface Frame {
  event?: EngineEvent;
  result?: unknown;
  error?: string;
  isInput?: boolean;
  isMemory?: boolean;
}

interface Pending {
  resolve(result: unknown): void;
  reject(error: Error): void;
  onEvent(event: EngineEvent): void;
}

/** The process ended with a request in hand. */
export class EngineDied extends Error {}

export class OutOfMemory extends ModelError {}

const KEPT_STDERR = 2000;

const DEFAULT_ENVIRONMENT = {
  // A thread that spins while it waits starves its partner on a busy machine.
  GOMP_SPINCOUNT: '20000',
  // Every pass would else hand its tensors' memory back to Linux, and fault it in again page by page.
  GLIBC_TUNABLES: `glibc.malloc.hugetlb=1:glibc.malloc.mmap_threshold=${2 ** 25}:glibc.malloc.trim_threshold=${2 ** 28}`,
  HF_HUB_DISABLE_PROGRESS_BARS: '1',
  HF_HUB_DISABLE_TELEMETRY: '1',
  TRANSFORMERS_VERBOSITY: 'error',
  TOKENIZERS_PARALLELISM: 'false',
};

export function engineVariables(): NodeJS.ProcessEnv {
  // Many Docker images set this. Lacuna's own environment is compiled as it is used, and would be so at every start.
  const own = process.env.LACUNA_PYTHON ? {} : { PYTHONDONTWRITEBYTECODE: undefined };
  return { ...DEFAULT_ENVIRONMENT, ...process.env, ...own };
}

/** One Python process, which takes one request at a time. It ends by itself when its stdin closes. */
export class EngineProcess {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly ended: Promise<void>;
  private pending: Pending | undefined;
  private death: EngineDied | undefined;
  private stderr = '';

  constructor(python: string, variables: NodeJS.ProcessEnv = {}) {
    this.child = spawn(python, [join(ENGINE_FOLDER, 'serve.py')], { env: { ...engineVariables(), ...variables } });
    readFrames(this.child.stdout, (frame) => this.receive(frame as Frame));
    this.child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-KEPT_STDERR);
      if (process.env.LACUNA_DEBUG) process.stderr.write(text);
    });
    // A broken pipe is a death, which `close` reports.
    this.child.stdin.on('error', () => {});
    this.ended = new Promise((resolve) => {
      const die = (cause: string): void => {
        this.death ??= new EngineDied([cause, this.stderr.trim().split('\n').at(-1)].filter(Boolean).join(': '));
        this.pending?.reject(this.death);
        resolve();
      };
      this.child.on('error', (error) => die(error.message));
      this.child.on('close', (code, signal) => die(signal ?? `exit code ${code}`));
    });
  }

  request(message: object, onEvent: Pending['onEvent']): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.death) return reject(this.death);
      this.pending = { resolve, reject, onEvent };
      this.child.stdin.write(`${JSON.stringify(message)}\n`);
    });
  }

  kill(): Promise<void> {
    this.child.kill('SIGKILL');
    return this.ended;
  }

  private receive({ event, result, error, isInput, isMemory }: Frame): void {
    if (event) this.pending?.onEvent(event);
    else if (error === undefined) this.pending?.resolve(result);
    else if (isMemory) this.pending?.reject(new OutOfMemory(error));
    else this.pending?.reject(isInput ? new InputError(error) : new ModelError(error));
  }
}
