/** A failure that Lacuna can explain. Its message says what happened, where, and what to do next. */
export class LacunaError extends Error {
  override readonly name: string = 'LacunaError';
  /** What the command line exits with. */
  readonly exitCode: number = 1;
  /** The run that stopped, when it can be resumed. */
  run?: string;
}

/** Wrong usage, or input that cannot be read. */
export class InputError extends LacunaError {
  override readonly name: string = 'InputError';
  override readonly exitCode: number = 2;
}

/** A model, its server or the engine failed in a way that asking again will not cure. */
export class ModelError extends LacunaError {
  override readonly name: string = 'ModelError';
}

/** The caller's signal, or Ctrl-C, stopped the work. */
export class InterruptedError extends LacunaError {
  override readonly name: string = 'InterruptedError';
  override readonly exitCode: number = 130;

  constructor() {
    super('Interrupted.');
  }
}

/** A limit on money or time was reached. The run ends in good order with what it has. */
export class LimitReached extends LacunaError {
  override readonly name: string = 'LimitReached';
}

export function throwIfInterrupted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new InterruptedError();
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system or SQLite error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
