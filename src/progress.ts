import { setImmediate } from 'node:timers/promises';
import { throwIfInterrupted } from './errors.js';

/** How far a phase of long work has come. */
export interface Progress {
  /** A few words, such as "Embedding documents". */
  phase: string;
  done?: number;
  total?: number;
  detail?: string;
}

/** How a caller follows and stops long work. */
export interface Watcher {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Called with each warning that is worth a line of its own. */
  onNotice?: (message: string) => void;
}

/** Lets Ctrl-C through in the middle of work that never waits for anything. */
export async function breathe(signal: AbortSignal | undefined): Promise<void> {
  await setImmediate();
  throwIfInterrupted(signal);
}
