import type { Watcher } from '../progress.js';
import type { Outcome } from './outcome.js';
import type { Probe, Wording } from './probe.js';

export interface Question {
  probe: Probe;
  wording: Wording;
  /** Text that the model may read before it answers. Without it the question is closed-book. */
  reading?: string;
}

/** What a model made of one question. */
export interface Reply {
  outcome: Outcome;
  /** Indexes the wording's options. Null when none was chosen. */
  chosen: number | null;
  /** By likelihood: each option's probability, normalised over the options. */
  probabilities?: number[];
  /** By likelihood: exactly what was scored. */
  context?: string;
  continuations?: string[];
  /** Why the call failed. */
  error?: string;
}

/** Puts questions to one model in one format, and grades the replies. */
export interface Asker {
  readonly batchSize: number;
  ask(questions: readonly Question[], watcher?: Watcher): Promise<Reply[]>;
}

/** The probability that the subject gave to being wrong where that is known, and otherwise 0 or 1. */
export function softError(reply: Reply, wording: Wording): number {
  return 1 - (reply.probabilities?.[wording.answer] ?? Number(reply.outcome === 'correct'));
}
