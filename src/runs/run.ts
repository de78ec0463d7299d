import { digest } from '../digest.js';
import { InputError } from '../errors.js';
import { withCache } from '../models/cache.js';
import type { Model } from '../models/model.js';
import { type OpenOptions, openModel } from '../models/open.js';
import type { ModelSettings } from '../models/settings.js';
import type { ModelSource } from '../models/source.js';
import { Ledger, withLedger } from '../models/usage.js';
import type { Progress, Watcher } from '../progress.js';
import { Records } from '../store/records.js';
import type { Store } from '../store/store.js';

interface RunParts {
  id: string;
  seed: number;
  store: Store;
  settings: ModelSettings;
  watcher: Watcher;
}

/** What a job works with while it runs: its models, its records, and its line to the caller. */
export class Run implements Watcher {
  readonly id: string;
  readonly seed: number;
  readonly store: Store;
  readonly ledger: Ledger;
  readonly signal: AbortSignal | undefined;
  readonly onProgress: (progress: Progress) => void;
  readonly onNotice: (message: string) => void;
  private readonly settings: ModelSettings;
  private readonly opened = new Map<ModelSource, Promise<Model>>();

  constructor({ id, seed, store, settings, watcher }: RunParts) {
    this.id = id;
    this.seed = seed;
    this.store = store;
    this.settings = settings;
    this.ledger = new Ledger(store, id);
    this.signal = watcher.signal;
    this.onProgress = watcher.onProgress ?? (() => {});
    this.onNotice = watcher.onNotice ?? (() => {});
  }

  /** Opens a model in a role, such as `subject`, behind the cache and the ledger. It is closed with the run. */
  async model(role: string, source: ModelSource, use: OpenOptions['use'] = 'language'): Promise<Model> {
    const { settings, signal, onProgress, onNotice, ledger } = this;
    const opening = this.opened.get(source) ?? openModel(source, { settings, use, signal, onProgress, onNotice });
    this.opened.set(source, opening);
    const model = await opening;
    this.pin(`The ${role} ${model.name}`, model.fingerprint);
    return withCache(withLedger(model, ledger, role), this.store, (count) => ledger.addCachedCalls(role, count));
  }

  records<Value>(kind: string): Records<Value> {
    return new Records(this.store, this.id, kind);
  }

  /** Remembers an input, and refuses to resume once it differs. `what` begins a sentence, as in "The file a.csv". */
  pin(what: string, content: unknown): void {
    const pins = this.records<string>('pin');
    const now = digest(content);
    if ((pins.get(what) ?? now) !== now) {
      throw new InputError(`${what} has changed since run ${this.id} began. Put it back, or start a new run.`);
    }
    pins.set(what, now);
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.opened.values()].map(async (model) => (await model).close()));
  }
}
