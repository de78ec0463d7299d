import type { Passage } from '../../corpus/document.js';
import { passageOf } from '../../record/fact.js';
import type { Probe } from '../../record/probe.js';
import type { Random } from '../../stats/random.js';
import type { Observation, Strategy } from '../strategy.js';
import type { Supply } from './supply.js';

/** A strategy that can go on from misses that it did not propose. */
export interface Following extends Strategy {
  follow?(misses: readonly Probe[]): void;
  /** Whether it has shown that it can tell hard probes from easy ones. */
  readonly isGaining?: boolean;
}

/** What a search has before its strategy chooses anything. All probes lie in the searched corpus. */
export interface HeadStart {
  /** People's questions, which are asked first. */
  peoples: readonly Probe[];
  /** Whether the supply holds them too, as a suite's does. The baseline keeps those that it has drawn. */
  isSupplied?: boolean;
  /** The answers of an earlier run. */
  earlier: readonly Observation[];
}

/** Asks people's questions first, and has the strategy go on near those that were missed, here or in an earlier run. */
export async function withHeadStart(
  start: HeadStart,
  strategy: Following,
  supply: Supply,
  random: Random,
): Promise<Strategy> {
  const peoples = new Set(start.peoples.map(({ id }) => id));
  const own = new Set<string>();
  let queue: Probe[] | undefined;
  const learn = async (observations: readonly Observation[], isLead: (probe: Probe) => boolean): Promise<void> => {
    await strategy.observe(observations.map((one) => (own.has(one.probe.id) ? { ...one, isProposed: false } : one)));
    strategy.follow?.(observations.flatMap(({ probe, isMiss }) => (isMiss && isLead(probe) ? probe : [])));
  };
  if (start.earlier.length > 0) await learn(start.earlier, () => true);
  return {
    async propose(count) {
      // Not before now, since the baseline must have set its sample aside.
      queue ??= start.isSupplied ? await claimFirst(random.shuffle(start.peoples), supply) : [...start.peoples];
      const probes = queue.splice(0, count);
      for (const { id } of probes) own.add(id);
      return probes.length > 0 ? probes.map((probe) => ({ probe })) : strategy.propose(count);
    },
    observe: (observations) => learn(observations, ({ id }) => peoples.has(id)),
  };
}

/** A passage is taken whole, so its other probes follow. */
async function claimFirst(first: readonly Probe[], supply: Supply): Promise<Probe[]> {
  const keys = new Set(first.map(({ fact }) => passageOf(fact)!));
  const passages = [...keys].flatMap((key): Passage | [] => supply.corpus.passage(key) ?? []);
  const claimed = await supply.claim(passages.filter((passage) => supply.isOpen(passage)));
  const ids = new Set(first.map(({ id }) => id));
  return [...claimed.filter(({ id }) => ids.has(id)), ...claimed.filter(({ id }) => !ids.has(id))];
}
