import { LimitReached } from '../errors.js';
import { defineNotes, type Notes } from '../store/notes.js';
import type { Store } from '../store/store.js';
import { type Model, type Spend, wrap } from './model.js';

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

/** What one run has spent in each role, kept in the store so that it adds up across resumes. */
export class Ledger {
  private readonly notes: Notes<Usage>;
  private readonly unwritten = new Map<string, Spend[]>();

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

  /** `addCalls`, in one write for all the calls that end together. */
  async addEndedCalls(role: string, spends: readonly Spend[]): Promise<void> {
    this.unwritten.set(role, [...(this.unwritten.get(role) ?? []), ...spends]);
    await this.store.sharedTransaction(() => {
      const ended = this.unwritten.get(role);
      this.unwritten.delete(role);
      if (ended) this.addCalls(role, ended);
    });
  }

  addCachedCalls(role: string, cachedCalls: number): void {
    this.add(role, [{ ...NOTHING, cachedCalls }]);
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

/** Records every call of the model under its role. */
export function withLedger(model: Model, ledger: Ledger, role: string): Model {
  return wrap(model, (_capability, call) => async (requests, options) => {
    const results = await call(requests, options).catch((error: unknown) => {
      if (error instanceof LimitReachedAfterPaying && error.unrecorded.length > 0)
        ledger.addCalls(role, error.unrecorded.splice(0));
      throw error;
    });
    await ledger.addEndedCalls(
      role,
      results.map((result) => result.usage),
    );
    return results;
  });
}
