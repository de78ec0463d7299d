import type { Answer } from '../record/answer.js';
import type { Probe } from '../record/probe.js';
import type { Random } from '../stats/random.js';
import type { Cause } from './causes/cause.js';
import type { Retrieve } from './open-book.js';

export interface Proposal {
  probe: Probe;
  /** The id of the missed probe that led here, if one did. */
  parent?: string;
}

/** What the subject made of a probe. Ungraded answers are never observed. */
export interface Observation {
  probe: Probe;
  /** Whether this strategy chose it, and not the baseline or an earlier release's strategy. */
  isProposed: boolean;
  /** Whether this run's baseline drew it. */
  isBaseline?: boolean;
  isMiss: boolean;
  /** Whether each of its other wordings was missed, where they were asked with the first. */
  rewordings?: boolean[];
  /** From 0 to 1: the probability that the subject gave to the wrong options, where that is known. */
  error: number;
  /** The first answer, if it is this run's. */
  answer?: Answer;
  /** What an earlier run found to be the cause of its miss. */
  cause?: Cause;
}

/** Chooses what to ask. It must be a function of its randomness and its observations, so that a resume chooses alike. */
export interface Strategy {
  /** About `count` probes that it has not proposed before. None means that it has run out. */
  propose(count: number): Promise<Proposal[]>;
  /** One that takes long to learn lets other work through meanwhile, so that a server is kept busy. */
  observe(observations: readonly Observation[]): Promise<void> | void;
}

/** The same strategy without some probes. It still proposes none only when it has run out. */
export function skipping(isSkipped: (probe: Probe) => boolean, strategy: Strategy): Strategy {
  return {
    observe: (observations) => strategy.observe(observations),
    async propose(count) {
      for (;;) {
        const proposals = await strategy.propose(count);
        const kept = proposals.filter(({ probe }) => !isSkipped(probe));
        if (kept.length > 0 || proposals.length === 0) return kept;
      }
    },
  };
}

/** What the search loop lends to a strategy. */
export interface SearchContext {
  random: Random;
  /** The run's whole budget, for defaults that scale with it. */
  budget: number;
  /** Pays from the budget for the strategy's own use of these probes. Returns how many, from the first, it may use. */
  spend(probes: readonly Probe[]): number;
}

/** The two arms of a search. No probe goes to both. */
export interface SearchArms {
  /**
   * Draws uniformly and without replacement, whatever the search has asked. It will be asked for
   * up to `quota` probes. It is called first, so it may set its sample aside for the search to leave alone.
   */
  baseline(random: Random, quota: number): Strategy;
  /** The strategy that the user chose. */
  search(context: SearchContext): Promise<Strategy> | Strategy;
}

/** A corpus or a graph, as a search sees it. */
export interface SearchSpace {
  /** Arms that have taken nothing yet. */
  begin(): SearchArms;
  /** About how many probes it could give at most. A small one is searched in smaller steps. */
  size: number;
  /** Keeps in the run's notes what its summary will need. Called however the search ends. */
  close(): Promise<void> | void;
  /** Finds passages for `--open-book`. A graph has none. */
  retrieve?: Retrieve;
  /** Why it gave no probe at all. */
  explainEmptiness(): Error;
}
