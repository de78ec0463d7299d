import type { Pace } from './pace.js';

export interface SearchPlan extends Pace {
  /** The most prompts that the subject answers closed-book. */
  budget: number;
  /** The part of the budget that goes to uniformly drawn probes. */
  baselineShare: number;
  /** How many probes there are, where that is known. No room is held for a baseline that is larger. */
  size?: number;
  /** Whether misses are asked again. Without that, a run finds misses but no gaps. */
  confirm: boolean;
  /** The most wordings in which a missed probe is asked before its confirmation, the first included. */
  wordings?: number;
  /** In how many wordings each of the search's probes is asked at once, whatever the answers. 1 by default. */
  searchWordings?: number;
}

/** Divides a budget among the baseline, the search and confirmation, so that no miss is left without room for its test. */
export class Allowance {
  readonly baselineQuota: number;
  private used: number;
  /** First askings in the steps under way, each of which may yet need a confirmation. */
  private unsettled = 0;
  private baselineAsked: number;
  private isSearchOver = false;

  /** The counts are those of the record, where the search goes on from one. */
  constructor(
    private readonly plan: SearchPlan,
    { used = 0, baselineAsked = 0 } = {},
  ) {
    this.used = used;
    this.baselineAsked = baselineAsked;
    this.baselineQuota = Math.min(Math.ceil(plan.budget * plan.baselineShare), plan.size ?? Number.POSITIVE_INFINITY);
  }

  /** The baseline runs ahead of the budget, and is done at two thirds of it: its answers teach the search, too. */
  baselineCount(): number {
    const { budget, stepSize, searchWordings = 1, opening = 0 } = this.plan;
    const progress = this.isSearchOver ? 1 : Math.min(1, (1.5 * (this.used + 2 * stepSize * searchWordings)) / budget);
    const reached = Math.max(Math.ceil(this.baselineQuota * progress), Math.min(this.baselineQuota, opening));
    const due = reached - this.baselineAsked;
    return Math.max(0, Math.min(due, this.isSearchOver ? this.room() : Math.ceil(this.room() / 2)));
  }

  searchCount(): number {
    return this.isSearchOver ? 0 : Math.min(this.plan.stepSize, this.room(this.plan.searchWordings));
  }

  /** The most probes that one step could yet be given, were none of them missed. */
  mostSearchCount(): number {
    const { budget, stepSize, searchWordings = 1 } = this.plan;
    return Math.min(stepSize, Math.floor((budget - this.used - this.unsettled / 2) / searchWordings));
  }

  /** Charges as many of the proposals as there is room for, and returns those. */
  admit<Item>(arm: 'baseline' | 'search', proposals: readonly Item[]): Item[] {
    const room = this.room(arm === 'search' ? this.plan.searchWordings : 1);
    if (arm === 'search' && proposals.length === 0 && room > 0) this.isSearchOver = true;
    const admitted = proposals.slice(0, room);
    this.used += admitted.length;
    this.unsettled += admitted.length;
    if (arm === 'baseline') this.baselineAsked += admitted.length;
    return admitted;
  }

  /** Charges the other wordings of the probes that were just admitted to the search, for which there is room. */
  admitRewordings(count: number): void {
    this.used += count;
  }

  /** Ends `size` first askings: charges a confirmation for each doubtful answer, and returns those that get one. */
  settle<Item>(size: number, doubtful: readonly Item[]): Item[] {
    const confirmed = this.plan.confirm ? doubtful.slice(0, this.plan.budget - this.used) : [];
    this.used += confirmed.length;
    this.unsettled -= size;
    return confirmed;
  }

  /** Charges up to `count` prompts that a strategy uses for itself, but never the baseline's. */
  lend(count: number): number {
    const owed = (Math.max(0, this.baselineQuota - this.baselineAsked) + this.unsettled) * (this.plan.confirm ? 2 : 1);
    const granted = Math.max(0, Math.min(count, this.plan.budget - this.used - owed));
    this.used += granted;
    return granted;
  }

  /** Sets up to `count` prompts aside. `take` draws on them and then on the rest, and `release` gives back what is left. */
  reserve(count: number): { take(count: number): number; release(): void } {
    const charge = (wanted: number): number => {
      const owed = 2 * Math.max(0, this.baselineQuota - this.baselineAsked) + this.unsettled;
      const granted = this.plan.confirm ? Math.max(0, Math.min(wanted, this.plan.budget - this.used - owed)) : 0;
      this.used += granted;
      return granted;
    };
    let held = charge(count);
    return {
      take: (wanted) => {
        held += charge(wanted - held);
        const granted = Math.min(held, wanted);
        held -= granted;
        return granted;
      },
      release: () => {
        this.used -= held;
      },
    };
  }

  /** How many more probes fit in so many wordings each, should all of them be missed. */
  private room(wordings = 1): number {
    const left = Math.max(0, this.plan.budget - this.used);
    if (!this.plan.confirm || this.plan.budget === 1) return Math.floor(left / wordings);
    return Math.max(0, Math.floor((left - this.unsettled) / (wordings + 1)));
  }
}
