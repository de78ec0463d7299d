import { digest } from '../digest.js';
import { InputError } from '../errors.js';
import { type BatchSettings, batchProviderOf } from '../models/batch/options.js';
import { withCache } from '../models/cache.js';
import type { Model } from '../models/model.js';
import { openModel } from '../models/open.js';
import { ADJUSTABLE_SETTINGS, type ModelSettings, modelOptions, type OpenOptions } from '../models/settings.js';
import { isRemote, type ModelSource, storedName } from '../models/source.js';
import { withThinking } from '../models/thinking.js';
import { Ledger } from '../models/usage.js';
import type { Progress, Watcher } from '../progress.js';
import { defineNotes } from '../store/notes.js';
import { findRun, type StoredRun } from '../store/runs.js';
import type { Store } from '../store/store.js';
import { VERSION } from '../version.js';
import { Batches } from './batches.js';
import { Limits, type RunParts } from './limits.js';

/** A digest of each input, under the words that name it. */
export const pinNotes = defineNotes<string>('pin');

/** What a job works with while it runs: its models, its store, and its line to the caller. */
export class Run implements Watcher {
  readonly id: string;
  readonly seed: number;
  readonly store: Store;
  readonly ledger: Ledger;
  /** Aborted by the caller, or with a LimitReached as its reason when the time is up. */
  readonly signal: AbortSignal;
  readonly onProgress: (progress: Progress) => void;
  /** A batch may take minutes, and counts only when it is whole. Until then, it shows in the detail. */
  readonly onReplies: (done: number, total: number) => void;
  readonly onNotice: (message: string) => void;
  /** Whether another release began the run. */
  readonly isFromOtherRelease: boolean;
  /** Set for a run with --batch. */
  readonly batches?: Batches;
  private readonly settings: BatchSettings;
  /** Names a later pass over the stored run. Its models may have changed since, so they are not pinned. */
  private readonly pass?: string;
  private readonly limits: Limits;
  private readonly opened = new Map<ModelSource, Promise<Model>>();
  private readonly cacheNames = new Map<ModelSource, string>();
  private latest?: Progress;

  constructor({ id, seed, store, settings, watcher, pass }: RunParts & { seed: number; pass?: string }) {
    this.pass = pass;
    this.id = id;
    this.seed = seed;
    this.store = store;
    this.settings = settings;
    this.isFromOtherRelease = findRun(store, id).versions.lacuna !== VERSION;
    this.ledger = new Ledger(store, id);
    this.onProgress = (progress) => {
      this.latest = progress;
      watcher.onProgress?.(progress);
    };
    this.onReplies = (done, total) => {
      if (!this.latest) return;
      const details = [this.latest.detail ?? [], `${done} of the next ${total} replies written`];
      watcher.onProgress?.({ ...this.latest, detail: details.flat().join(', ') });
    };
    this.onNotice = watcher.onNotice ?? (() => {});
    this.limits = new Limits({ id, store, settings, watcher });
    this.signal = this.limits.signal;
    // A later pass cannot be resumed, so its calls are ordinary ones.
    if (this.settings.batch && pass === undefined) {
      const { signal, onProgress, onNotice } = this;
      this.batches = new Batches({ id, store, settings, signal, onProgress, onNotice });
    }
  }

  /** Opens a model in a role, such as `subject`, behind the cache, the ledger and the limits. It is closed with the run. */
  async model(role: string, source: ModelSource, use: OpenOptions['use'] = 'language'): Promise<Model> {
    if (this.batches && typeof source === 'string' && batchProviderOf(source) && use === 'language') {
      const model = this.freshened(await this.batches.open(source), use, this.settings);
      this.pin(`The ${role} ${model.name}`, model.fingerprint);
      return withThinking(this.batches.gathering(role, source, model), this.settings);
    }
    // One server may both write and embed.
    const key = use === 'embedding' && isRemote(source) ? `${storedName(source)}/${use}` : source;
    const opening = this.opened.get(key) ?? this.open(role, source, use, this.settings);
    this.opened.set(key, opening);
    return withThinking(this.enlist(role, source, await opening, `The ${role}`), this.settings);
  }

  /** Opens the model that had a role in an earlier run, with the settings that shaped its answers there. */
  async modelOf(earlier: StoredRun, role: string, option: string): Promise<Model> {
    const shaping = Object.entries(earlier.settings).filter(([key]) => !ADJUSTABLE_SETTINGS.includes(key));
    const settings = modelOptions.parse({ ...this.settings, ...Object.fromEntries(shaping) });
    const source = String(earlier.settings[option]);
    const opening = this.open(role, source, 'language', settings);
    this.opened.set(`${earlier.id}/${role}`, opening);
    return withThinking(this.enlist(role, source, await opening, `Run ${earlier.id}'s ${role}`), earlier.settings);
  }

  private enlist(role: string, source: ModelSource, model: Model, title: string): Model {
    if (this.pass === undefined) this.pin(`${title} ${model.name}`, model.fingerprint);
    const named = { ...model, fingerprint: this.cacheNameOf(role, source, model) };
    return withCache(named, this.store, this.ledger.tally(role));
  }

  /** Two objects or functions of one name are two models, and neither may get the other's cached results. */
  private cacheNameOf(role: string, source: ModelSource, { fingerprint }: Model): string {
    if (typeof source === 'string') return fingerprint;
    const isTaken = [...this.cacheNames.values()].includes(fingerprint);
    if (!this.cacheNames.has(source)) this.cacheNames.set(source, isTaken ? `${fingerprint}:${role}` : fingerprint);
    return this.cacheNames.get(source)!;
  }

  /** Remembers an input, and refuses to resume once it differs. `what` begins a sentence, as in "The file a.csv". */
  pin(what: string, content: unknown): void {
    if (this.isUnchanged(what, content)) return;
    throw new InputError(`${what} has changed since run ${this.id} began. Put it back, or start a new run.`);
  }

  /** `pin`, for what a reader made of an input. Another release may read the same file otherwise, and is not refused. */
  pinReading(what: string, content: unknown): void {
    if (!this.isFromOtherRelease) this.pin(what, content);
    else if (!this.isUnchanged(what, content)) {
      this.onNotice(`${what} reads otherwise than in the release that began run ${this.id}. What was asked stands.`);
    }
  }

  private isUnchanged(what: string, content: unknown): boolean {
    const pins = pinNotes(this.store, this.id);
    if (pins.get(what) === undefined) pins.set(what, digest(content));
    return pins.get(what) === digest(content);
  }

  private async open(
    role: string,
    source: ModelSource,
    use: OpenOptions['use'],
    settings: ModelSettings,
  ): Promise<Model> {
    const { signal, onProgress, onNotice } = this;
    // A run's subject, or else its first model, is what --queue was given for.
    const mayRunHere = role !== 'subject' && this.opened.size > 0;
    const model = await openModel(source, { settings, use, mayRunHere, signal, onProgress, onNotice });
    return this.limits.apply(this.freshened(model, use, settings));
  }

  /** Keeps a model whose answers may have changed from the cached ones of other runs. */
  private freshened(model: Model, use: OpenOptions['use'], settings: ModelSettings): Model {
    const isFresh = model.isVolatile || (settings.fresh && use === 'language' && !model.isLocal);
    return isFresh ? { ...model, fingerprint: `${model.fingerprint}:${this.pass ?? this.id}` } : model;
  }

  /** Closes a model before the run ends, to free its memory. It can be opened again. */
  async release(source: ModelSource): Promise<void> {
    const opening = this.opened.get(source);
    this.opened.delete(source);
    await (await opening)?.close();
  }

  async close(): Promise<void> {
    this.limits.release();
    await Promise.allSettled([...this.opened.values()].map(async (model) => (await model).close()));
    // A reply that came in as the run failed has been paid for.
    await this.store.settled();
  }
}
