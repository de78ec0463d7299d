import { LimitReached } from '../errors.js';
import { defineNotes, type Notes } from '../store/notes.js';
import type { Store } from '../store/store.js';
import type { Result, Spend } from './model.js';

export interface Usage {
  /** Requests that reached a model. */
  calls: number;
  /** Requests that the cache answered. */
  cachedCalls: number;
  inputTokens: number;
  outputTokens: number;
  /** Null when a price is unknown. */
  usd: number | null;
}

export interface RunUsage extends Usage {
  roles: Record<string, Usage>;
}

/** By role. */
const usageNotes = defineNotes<Usage>('usage');

const NOTHING: Usage = { calls: 0, cachedCalls: 0, inputTokens: 0, outputTokens: 0, usd: 0 };

/** A limit that a paid call ran into. Its replies are of no use, but its cost is still to be recorded. */
export class LimitReachedAfterPaying extends LimitReached {
  constructor(
    message: string,
    readonly unrecorded: Spend[],
  ) {
    super(message);
  }
}

/** Counts the calls of one role. */
export interface Tally {
  addHits(count: number): void;
  /** Counts them in this turn's shared transaction, with one write for all the calls that end together. */
  addResults(results: readonly Result[]): Promise<void>;
  /** Counts what was paid for a call that threw. */
  addFailure(error: unknown): void;
}

/** What one run has spent in each role, kept in the store so that it adds up across resumes. */
export class Ledger {
  private readonly notes: Notes<Usage>;

  constructor(
    private readonly store: Store,
    run: string,
  ) {
    this.notes = usageNotes(store, run);
  }

  addCalls(role: string, spends: readonly Spend[]): void {
    this.add(
      role,
      spends.map((spend) => ({ ...spend, calls: 1, cachedCalls: 0, usd: spend.usd ?? null })),
    );
  }

  addCachedCalls(role: string, cachedCalls: number): void {
    this.add(role, [{ ...NOTHING, cachedCalls }]);
  }

  tally(role: string): Tally {
    const unwritten: Spend[] = [];
    return {
      addHits: (count) => this.addCachedCalls(role, count),
      addResults: (results) => {
        for (const { usage } of results) unwritten.push(usage);
        return this.store.sharedTransaction(() => {
          if (unwritten.length > 0) this.addCalls(role, unwritten.splice(0));
        });
      },
      addFailure: (error) => {
        if (error instanceof LimitReachedAfterPaying && error.unrecorded.length > 0)
          this.addCalls(role, error.unrecorded.splice(0));
      },
    };
  }

  byRole(): Record<string, Usage> {
    return Object.fromEntries(this.notes.all());
  }

  total(): RunUsage {
    const roles = this.byRole();
    return { ...Object.values(roles).reduce(addUsage, NOTHING), roles };
  }

  private add(role: string, usages: readonly Usage[]): void {
    this.notes.set(role, usages.reduce(addUsage, this.notes.get(role) ?? NOTHING));
  }
}

function addUsage(a: Usage, b: Usage): Usage {
  return {
    calls: a.calls + b.calls,
    cachedCalls: a.cachedCalls + b.cachedCalls,
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    usd: a.usd === null || b.usd === null ? null : a.usd + b.usd,
  };
}
