import { luckOf } from '../asking/knowledge.js';
import type { Answer } from '../record/answer.js';
import { isMiss } from '../record/outcome.js';
import type { Probe } from '../record/probe.js';
import type { Run } from '../runs/run.js';
import { defineNote, defineNotes } from '../store/notes.js';
import type { Store } from '../store/store.js';
import type { Observation, Strategy } from './strategy.js';

/** Why no choice of probes could find many more misses than a random draw. */
export interface NoGain {
  /** The budget is near or above the number of facts, or random probes are missed as often as by guessing. */
  reason: 'few-facts' | 'at-chance';
  /** How many probes were chosen for coverage instead. Only `guided` does that. */
  coverageProbes: number;
}

const reasonNote = defineNote<NoGain['reason'] | null>('no-gain');
/** By the probe's id. */
const coverageNotes = defineNotes<true>('coverage');

/** The facts are few when the budget is this share of their number. */
const NEAR = 0.9;
/** Even a subject that knows nothing gets a free answer right now and then. */
const MOST_ERROR = 0.97;
/** A search is worth making of a subject that errs this much less than one that knows nothing. */
const ROOM = 0.14;
/** The likelihood ratios for knowing nothing at which that is taken to be so, and at which it no longer is. */
const ODDS = { enter: 30, leave: 3 };
const LEAST_ANSWERS = 20;
/** A search's picks are missed more often than the rest only once it has learned, so a run's first answers all count. */
const EARLY_ANSWERS = 60;

class Sample {
  answers = 0;
  private misses = 0;
  private abstentions = 0;
  private luck = 0;

  add(answer: Answer): void {
    this.answers++;
    this.misses += Number(isMiss(answer));
    this.abstentions += Number(answer.outcome === 'abstained');
    this.luck += luckOf(answer);
  }

  /** Wald's ratio. A subject that abstains forgoes its lucky guesses, so a search can take it past chance. */
  oddsOfChance(): number {
    const { answers, misses, luck, abstentions } = this;
    const guessed = 1 - abstentions / (misses || 1);
    const chance = Math.min(MOST_ERROR, 1 - (guessed * luck) / (answers || 1));
    const better = chance - ROOM;
    return Math.exp(misses * Math.log(chance / better) + (answers - misses) * Math.log((1 - chance) / (1 - better)));
  }
}

/** Tells from the answers so far whether a search can gain. It is a function of them alone, so a resume agrees. */
export class Prospects {
  private readonly random = new Sample();
  private readonly early = new Sample();
  private readonly covered = new Set<string>();
  private isAtChance = false;
  private current?: NoGain['reason'] | null;

  /** `mostFacts` is the most facts that there are likely to be, by what has been written so far. */
  constructor(
    private readonly run: Pick<Run, 'store' | 'id'>,
    private readonly budget: number,
    private readonly mostFacts: () => number,
  ) {}

  /** Why the search cannot gain, as of this step. */
  get reason(): NoGain['reason'] | undefined {
    return this.current ?? undefined;
  }

  /** The same strategy, with the prospects brought up to date before each of its steps. */
  watching(strategy: Strategy): Strategy {
    return {
      propose: (count) => {
        this.update();
        return strategy.propose(count);
      },
      observe: (observations) => {
        for (const observation of observations) this.count(observation);
        this.update();
        return strategy.observe(observations);
      },
    };
  }

  /** Takes note of probes that were chosen for coverage. */
  cover(probes: readonly Probe[]): void {
    for (const { id } of probes) this.covered.add(id);
  }

  private count({ probe, answer, isBaseline }: Observation): void {
    if (!answer) return;
    const isCovered = this.covered.has(probe.id);
    if (isCovered) coverageNotes(this.run.store, this.run.id).set(probe.id, true);
    if (isCovered || isBaseline) this.random.add(answer);
    if (this.early.answers < EARLY_ANSWERS) this.early.add(answer);
  }

  private update(): void {
    const { run, random, early } = this;
    const odds = random.oddsOfChance();
    const isShown = Math.max(odds, early.answers < EARLY_ANSWERS ? early.oddsOfChance() : 0) >= ODDS.enter;
    this.isAtChance = early.answers >= LEAST_ANSWERS && odds >= ODDS.leave && (isShown || this.isAtChance);
    const isFew = this.budget >= NEAR * this.mostFacts();
    const reason = this.isAtChance ? 'at-chance' : isFew ? 'few-facts' : null;
    if (reason !== this.current) reasonNote(run.store, run.id).set(reason);
    this.current = reason;
  }
}

/** Null where the search could gain when it ended. */
export function summariseNoGain(store: Store, run: string): NoGain | null {
  const reason = reasonNote(store, run).get();
  return reason ? { reason, coverageProbes: coverageNotes(store, run).all().size } : null;
}
