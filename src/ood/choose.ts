import type { Trace } from '../models/model.js';
import { breathe, type Watcher } from '../progress.js';
import { separation } from '../stats/roc.js';
import { argmax } from '../stats/sums.js';
import { DEFAULT_METHOD, type OodMethod } from './methods/names.js';
import { fitScorer, type Scorer, scoreTrace, setQuarterAside } from './methods/scorer.js';

export async function fitScorers(
  methods: readonly OodMethod[],
  traces: readonly Trace[],
  { signal, onProgress }: Watcher,
): Promise<Map<OodMethod, Scorer>> {
  const scorers = new Map<OodMethod, Scorer>();
  for (const method of methods) {
    onProgress?.({ phase: 'Fitting', done: scorers.size, total: methods.length, detail: method });
    await breathe(signal);
    scorers.set(method, fitScorer(method, traces));
  }
  return scorers;
}

/** The choice without evidence: the default, or else the first that the user named. */
function fixedChoice(methods: readonly OodMethod[]): OodMethod {
  return methods.includes(DEFAULT_METHOD) ? DEFAULT_METHOD : methods[0]!;
}

/**
 * The method with the best AUROC, fitted on three quarters of `inside` and judged on the rest against `outside`. A tie
 * goes to the fixed choice. Neither list may hold an input that later sets a false-alarm rate or tests the choice.
 */
export async function chooseMethod(
  methods: readonly OodMethod[],
  { inside, outside }: { inside: readonly Trace[]; outside: readonly Trace[] },
  watcher: Watcher,
): Promise<OodMethod> {
  const candidates = [...new Set([fixedChoice(methods), ...methods])];
  if (candidates.length === 1 || outside.length === 0) return candidates[0]!;
  const { kept, aside } = setQuarterAside(inside);
  const aurocs = [...(await fitScorers(candidates, kept, watcher)).values()].map((scorer) => {
    const score = (trace: Trace): number => scoreTrace(scorer, trace);
    return separation({ negatives: aside.map(score), positives: outside.map(score) }).auroc;
  });
  return candidates[argmax(aurocs)]!;
}
