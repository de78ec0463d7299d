import type { DiscoverSettings } from '../discover/options.js';
import { InputError } from '../errors.js';
import type { EvaluateSettings } from '../evaluate/options.js';
import { flagOf, parseOptions } from '../options.js';
import { findRun, listRuns, type StoredRun } from '../store/runs.js';
import type { Store } from '../store/store.js';
import { type RepairOptions, type RepairSettings, repairOptions } from './options.js';

export type Discovery = StoredRun<DiscoverSettings>;
export type Evaluation = StoredRun<EvaluateSettings>;

/** The run whose gaps, or whose misses, a repair teaches. */
export type TaughtRun = Discovery | Evaluation;

/** The proof asks in the way in which the gaps were found, unless told otherwise. */
const INHERITED = [
  'format',
  'system',
  'order',
  'maxReplyTokens',
  'temperature',
  'topP',
  'thinking',
  'tokenLimit',
  'dtype',
  'promptLogprobs',
  'request',
  'response',
  'responseSources',
] as const;

const TRAINING = ['instructions', 'full', 'merge', 'rounds', 'processes', 'gradientCheckpointing'] as const;
/** The options that each mode would silently ignore. */
const UNUSED: Partial<Record<keyof RepairSettings, (keyof RepairSettings)[]>> = {
  verify: ['run', 'out', 'data', 'dataOnly', ...TRAINING, 'docs', 'passages'],
  dataOnly: [...TRAINING, 'benchmark', 'test', 'games', 'maxForgetting'],
  full: ['rank'],
  bestPaths: ['verify', 'rounds'],
};

/** Names the run and the models outright. That is done before the repair begins, or `last` would be the repair. */
export function settleOptions(store: Store, options: RepairOptions): RepairOptions {
  const settings = parseOptions(repairOptions.loose(), options);
  checkCombination(settings);

  const hasFiles = settings.data.length > 0 || settings.suite !== undefined;
  const name = settings.verify ?? settings.run ?? (hasFiles ? undefined : 'last');
  if (name === undefined) return withoutRun(options, settings);
  const named = findRun(store, name);
  const earlier = named.kind === 'repair' ? (named.settings as RepairSettings) : undefined;
  const taught = taughtRunOf(store, named.id);
  if (!taught && (settings.verify === undefined || !earlier)) throw noSearch(store, named.id);
  if (taught && !isDiscovery(taught) && settings.rounds > 1) {
    throw new InputError(`--rounds needs a search to repeat, and run ${taught.id} is an eval.`);
  }
  const inherited = INHERITED.map((key) => [key, options[key] ?? (taught?.settings ?? earlier!)[key]]);
  const subject = earlier?.base ?? earlier?.model ?? taught?.settings.model;
  if (settings.verify !== undefined && (options.base ?? subject) === undefined) {
    throw new InputError(`--base: name the model as it was before tuning, since run ${named.id} names none.`);
  }
  const subjects =
    settings.verify === undefined
      ? { run: taught!.id, model: options.model ?? subject }
      : { verify: named.id, base: options.base ?? subject };
  return { ...options, ...Object.fromEntries(inherited), ...subjects };
}

/** The search or eval that a run is, or that it repaired. A repair of a suite or of files has none. */
export function taughtRunOf(store: Store, id: string): TaughtRun | undefined {
  const run = findRun(store, id);
  if (run.kind === 'discover' || run.kind === 'eval') return run as TaughtRun;
  const source = run.kind === 'repair' ? (run.settings.run ?? run.settings.verify) : undefined;
  return typeof source === 'string' ? taughtRunOf(store, source) : undefined;
}

function noSearch(store: Store, id: string): InputError {
  const newest = listRuns(store).find(({ kind }) => kind === 'discover');
  const advice = newest ? `The newest search is ${newest.id}.` : 'Find some with "lacuna discover".';
  return new InputError(`Run ${id} is no search, so it has no gaps. ${advice}`);
}

export function isDiscovery(run: TaughtRun): run is Discovery {
  return run.kind === 'discover';
}

/** The search that wrote a run's questions: the run itself, or the one whose gaps are all that an eval asked. */
export function searchBehind(store: Store, taught: TaughtRun | undefined): Discovery | undefined {
  if (!taught || isDiscovery(taught)) return taught;
  const [only, another] = taught.settings.benchmarks;
  const run = another === undefined ? listRuns(store).find(({ id }) => id === only) : undefined;
  return run?.kind === 'discover' ? (run as Discovery) : undefined;
}

export function checkCombination(settings: RepairSettings): void {
  const defaults = repairOptions.parse({});
  const isSet = (key: keyof RepairSettings): boolean => String(settings[key]) !== String(defaults[key]);
  for (const [mode, unused] of Object.entries(UNUSED)) {
    const clash = isSet(mode as keyof RepairSettings) && unused.find(isSet);
    if (clash)
      throw new InputError(`${flagOf(mode)} does not go with ${clash === 'run' ? 'a second run' : flagOf(clash)}.`);
  }
  if (settings.verify === undefined) {
    if (settings.out === undefined) throw new InputError('--out: name a folder for what the repair writes.');
    if (settings.base !== undefined) throw new InputError('--base goes with --verify. --model names the one to train.');
  } else if (settings.model === undefined) {
    throw new InputError('--verify needs --model: the model that was tuned.');
  }
  if (settings.passages !== undefined && !settings.dataOnly) {
    throw new InputError('--passages goes with --data-only: a model that is trained here is asked without them.');
  }
  if (settings.docs.length > 0 && settings.suite === undefined && settings.run !== undefined) {
    throw new InputError('--docs goes with a suite, or stands alone. A run has its own documents.');
  }
  if (settings.maxForgetting !== undefined && settings.known === 0) {
    throw new InputError('--max-forgetting needs known facts to measure it on, and --known is 0.');
  }
}

function withoutRun(options: RepairOptions, settings: RepairSettings): RepairOptions {
  const { model, dataOnly, rounds, suite, format } = settings;
  if (model === undefined && !dataOnly) throw new InputError('--model: name the model to train on these files.');
  if (rounds > 1) throw new InputError('--rounds needs a search to repeat. Name its run.');
  if (settings.bestPaths) throw new InputError('--best-paths needs a search. Name its run.');
  return suite !== undefined && format === 'auto' ? { ...options, format: 'open' } : options;
}
