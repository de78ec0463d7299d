import type { z } from 'zod';
import { InputError, InterruptedError, LacunaError, LimitReached, messageOf } from '../errors.js';
import { batchNotes } from '../models/batch/record.js';
import { HIDDEN } from '../models/secrets.js';
import { ADJUSTABLE_SETTINGS, type ModelSettings } from '../models/settings.js';
import { storedSetting } from '../models/source.js';
import { Ledger } from '../models/usage.js';
import { flagOf, isPart, parseOptions, seedOptions } from '../options.js';
import type { Watcher } from '../progress.js';
import { defineNote } from '../store/notes.js';
import { claimRun, createRun, deleteRun, findRun, type StoredRun, setStatus } from '../store/runs.js';
import { type HomeOptions, Store } from '../store/store.js';
import { WaitingForBatch } from './batches.js';
import { Run } from './run.js';

/**
 * A kind of stored, resumable work. A resume executes it again from the start, so `execute` must go by what the record
 * holds wherever it holds something, and choose the rest as a function of its settings, the seed and the answers.
 */
export interface Job<Settings extends ModelSettings, Summary> {
  kind: string;
  /** Must accept its own output, which is what the store keeps. */
  schema: z.ZodType<Settings>;
  /** Limits of its own that may differ when a run is resumed. */
  adjustable?: readonly string[];
  execute(run: Run, settings: Settings): Promise<void>;
  /** Reads the store alone, and copes with a run that has not finished. In stored settings, models are names. */
  summarise(store: Store, run: StoredRun<Settings>): Summary;
}

export interface RunOptions extends HomeOptions, Watcher {
  /** The same seed gives the same run. 0 by default. */
  seed?: number;
}

/** Ties a new run to the work that started it, in the commit that stores it. */
type Adopt = (store: Store, id: string) => void;

/** What to tell somebody who resumes a run that was one step of a command. */
export const resumeAdviceNote = defineNote<string>('advice');

export function startRun<Settings extends ModelSettings, Summary>(
  job: Job<Settings, Summary>,
  options: RunOptions,
  adopt?: Adopt,
): Promise<Summary> {
  return withNewRun(job, options, (run, settings) => drive(job, run, settings), adopt);
}

/** Checks the options and stores a run. The store is open for the length of `work`. */
export async function withNewRun<Settings extends ModelSettings, Result>(
  job: Job<Settings, unknown>,
  options: RunOptions,
  work: (run: Run, settings: Settings) => Promise<Result>,
  adopt?: Adopt,
): Promise<Result> {
  const { seed } = parseOptions(seedOptions, options);
  const settings = parseOptions(job.schema, settingsIn(options));
  const store = new Store(options);
  try {
    const id = store.transaction(() => {
      const created = createRun(store, { kind: job.kind, seed, settings: storable(settings) });
      adopt?.(store, created);
      return created;
    });
    return await work(new Run({ id, seed, store, settings, watcher: options }), settings);
  } finally {
    store.close();
  }
}

/** `options` may adjust limits, and must bring any model again that was passed as an object. */
export async function resumeRun<Settings extends ModelSettings, Summary>(
  job: Job<Settings, Summary>,
  store: Store,
  stored: StoredRun,
  options: RunOptions,
): Promise<Summary> {
  const given = settingsIn(options);
  const settings = parseOptions(job.schema, { ...stored.settings, ...given });
  const before: Record<string, unknown> = { ...stored.settings, seed: stored.seed };
  const after: Record<string, unknown> = { ...storable(settings), seed: options.seed ?? stored.seed };
  for (const key of [...Object.keys(given), 'seed']) {
    const [was, is] = [JSON.stringify(before[key]), JSON.stringify(after[key])];
    if (was === is || ADJUSTABLE_SETTINGS.includes(key) || job.adjustable?.includes(key)) continue;
    throw new InputError(`Run ${stored.id} began with ${flagOf(key)} ${was}, not ${is}. Start a new run to change it.`);
  }
  const hidden = Object.keys(before).find((key) => !(key in given) && JSON.stringify(before[key]).includes(HIDDEN));
  if (hidden !== undefined) {
    throw new InputError(`${flagOf(hidden)} held a credential, which is never stored. Pass it again to resume.`);
  }
  claimRun(store, stored.id, storable(settings));
  const advice = resumeAdviceNote(store, stored.id).get();
  if (advice) options.onNotice?.(advice);
  return drive(job, new Run({ id: stored.id, seed: stored.seed, store, settings, watcher: options }), settings, stored);
}

export function summariseRun<Settings extends ModelSettings, Summary>(
  job: Job<Settings, Summary>,
  store: Store,
  name: string,
): Summary {
  const run = findRun(store, name);
  if (run.kind !== job.kind) throw new InputError(`Run ${run.id} is no ${job.kind} run. "lacuna runs" lists them all.`);
  return job.summarise(store, run as StoredRun<Settings>);
}

async function drive<Settings extends ModelSettings, Summary>(
  job: Job<Settings, Summary>,
  run: Run,
  settings: Settings,
  before?: StoredRun,
): Promise<Summary> {
  try {
    const execute = (): Promise<void> => job.execute(run, settings);
    await (run.batches ? run.batches.drive(execute) : execute());
    setStatus(run.store, run.id, 'done');
  } catch (thrown) {
    const error = run.signal.reason instanceof LimitReached ? run.signal.reason : thrown;
    if (error instanceof WaitingForBatch) setStatus(run.store, run.id, 'waiting', error.message);
    else if (error instanceof LimitReached) setStatus(run.store, run.id, 'stopped', error.message);
    else throw recordFailure(run, error, before);
  } finally {
    await run.close();
  }
  return summariseRun(job, run.store, run.id);
}

function recordFailure(run: Run, cause: unknown, before: StoredRun | undefined): unknown {
  const error = run.signal.aborted ? new InterruptedError() : cause;
  const isBadInput = error instanceof InputError;
  try {
    if (isBadInput && before) {
      // A resume that is refused leaves the run as it was.
      setStatus(run.store, run.id, before.status, before.message);
    } else if (isBadInput && !hasBegun(run)) {
      // A command that was wrong from the start leaves no run behind to become `last`.
      deleteRun(run.store, run.id);
    } else {
      setStatus(run.store, run.id, error instanceof InterruptedError ? 'interrupted' : 'failed', messageOf(error));
    }
  } catch {
    // The store itself has failed. The first error says why, and the run will read as interrupted.
  }
  if (error instanceof LacunaError && !isBadInput) error.run = run.id;
  return error;
}

function hasBegun({ store, id }: Run): boolean {
  return new Ledger(store, id).byRole().subject !== undefined || batchNotes(store, id).all().size > 0;
}

export function settingsIn({
  home,
  seed,
  signal,
  onProgress,
  onNotice,
  ...settings
}: RunOptions): Record<string, unknown> {
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}

/** A writer or a grader of the caller's own is stored as its option and its name, such as `writer:faq`. */
export function storable(settings: object): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(settings).map(([key, value]) => {
      const isOwnPart = isPart(value, 'write') || isPart(value, 'grade');
      return [key, isOwnPart ? `${key}:${value.name}` : storedSetting(key, value)];
    }),
  );
}
