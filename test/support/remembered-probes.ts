import type { Probe } from '../../src/record/probe.js';
import { ProbeMaker } from '../../src/writing/probe-maker.js';

/** Writing takes most of a run's time, and gives the same probes whatever the seed. Returns a way to forget them. */
export function rememberProbes(): () => void {
  const written = new Map<string, Probe[]>();
  const { probesOf } = ProbeMaker.prototype;
  ProbeMaker.prototype.probesOf = async function (passages, watcher) {
    const fresh = passages.filter(({ key }) => !written.has(key));
    for (const [index, own] of (await probesOf.call(this, fresh, watcher)).entries())
      written.set(fresh[index]!.key, own);
    return passages.map(({ key }) => written.get(key)!);
  };
  return () => written.clear();
}
