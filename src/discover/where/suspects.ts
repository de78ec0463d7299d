import { bestFirst, groupBy } from '../../lists.js';
import { passageOf } from '../../record/fact.js';
import type { Probe } from '../../record/probe.js';
import type { Notes } from '../../store/notes.js';
import { type Observation, type Proposal, type Strategy, skipping } from '../strategy.js';
import type { Draws } from './draws.js';
import { type Evidence, marginOf, type Trial, weighEvidence } from './evidence.js';
import type { partWeights } from './record.js';

export interface SuspectParts {
  draws: Draws;
  weights: ReturnType<typeof partWeights>;
  partsOf(probe: Probe): string[];
  drawn: Pick<Notes<string[]>, 'set'>;
  /** The most that the tests take of the search's probes, as of now. */
  share(): number;
  /** Whether a test takes the place of a probe that is much likelier to be missed. */
  isCostly(): boolean;
  /** So many of the strategy's go before any test. */
  after: number;
}

/** A part is a suspect while the odds that it is the weak one are above these. */
const SUSPICION = 0.006;
/** Those for a costly test. No part has them by its size alone: the answers must point at it. */
const STRONG_SUSPICION = 0.2;
/** The most that costly tests take of a step. */
const COSTLY_SHARE = 0.25;
/** A weak part is followed this far past its bar, which lets a lucky run of misses fall back. */
const MARGIN = 10;
/** A large run's baseline says most of what more tests would. */
const MOST_TESTS = 200;
/** The evidence is weighed again when the answers have grown by this factor. */
const GROWTH = 1.01;
const UNSEEN: Evidence = { random: 1, hint: 1 };

/**
 * Gives some of a search's probes to the parts that look weakest, as fresh random questions, until each is cleared or
 * shown to be weak. The strategy has the rest, and learns from all of them.
 */
export class SuspectTests implements Strategy {
  private readonly strategy: Strategy;
  private readonly observed: (Omit<Trial, 'drawnFor'> & { id: string })[] = [];
  private readonly drawnFor = new Map<string, string[]>();
  /** The ids of the probes that either has proposed, and of those that the tests did. */
  private readonly asked = new Set<string>();
  private readonly own = new Set<string>();
  private readonly spent = new Set<string>();
  private suspects = { at: 0, odds: new Map<string, number>() };

  constructor(
    strategy: Strategy,
    private readonly parts: SuspectParts,
  ) {
    this.strategy = skipping(({ id }) => this.own.has(id), strategy);
  }

  async propose(count: number): Promise<Proposal[]> {
    const { share, after } = this.parts;
    const begun = this.asked.size < after ? 0 : this.asked.size - after + count;
    const due = Math.min(MOST_TESTS, Math.floor(share() * begun)) - this.own.size;
    const isCostly = this.parts.isCostly();
    const room = Math.min(due, isCostly ? Math.ceil(COSTLY_SHARE * count) : count);
    const tests = room > 0 ? await this.test(room, isCostly ? STRONG_SUSPICION : SUSPICION) : [];
    const chosen = tests.length < count ? await this.strategy.propose(count - tests.length) : [];
    for (const { probe } of chosen) this.asked.add(probe.id);
    return [...tests, ...chosen];
  }

  observe(observations: readonly Observation[]): Promise<void> | void {
    for (const { probe, isMiss, isBaseline = false } of observations) {
      const parts = this.parts.partsOf(probe);
      this.observed.push({ id: probe.id, isMiss, passage: passageOf(probe.fact)!, parts, isRandom: isBaseline });
      if (!isBaseline) this.asked.add(probe.id);
    }
    return this.strategy.observe(
      observations.map((one) => (this.own.has(one.probe.id) ? { ...one, isProposed: false } : one)),
    );
  }

  /** Each question halves its part's claim to the next, so that a step is spread over the leading suspects. */
  private async test(count: number, least: number): Promise<Proposal[]> {
    const odds = new Map([...this.suspicions()].filter(([, own]) => own > least));
    const tests: Proposal[] = [];
    while (tests.length < count) {
      const ranked = bestFirst(
        [...odds].filter(([part]) => !this.spent.has(part)),
        ([, own]) => own,
      );
      if (ranked.length === 0) break;
      const left = count - tests.length;
      const leading = ranked.filter(([, own]) => own > ranked[0]![1] / 2).slice(0, left);
      const probes = await this.parts.draws.next(
        leading.map(([part]) => part),
        () => allot(ranked, left),
      );
      for (const [index, [part, own]] of leading.entries()) {
        const probe = probes[index];
        if (!probe) {
          this.spent.add(part);
          continue;
        }
        this.drawnFor.set(probe.id, [...(this.drawnFor.get(probe.id) ?? []), part]);
        this.parts.drawn.set(probe.id, this.drawnFor.get(probe.id)!);
        // The search may have asked it already. Its answer counts, or the sample would lack the hardest facts.
        if (this.asked.has(probe.id)) continue;
        this.asked.add(probe.id);
        this.own.add(probe.id);
        odds.set(part, own / 2);
        tests.push({ probe });
      }
    }
    return tests;
  }

  private suspicions(): Map<string, number> {
    const { observed, parts } = this;
    if (observed.length <= GROWTH * this.suspects.at) return this.suspects.odds;
    const weighed = weighEvidence(observed.map((one) => ({ ...one, drawnFor: this.drawnFor.get(one.id) ?? [] })));
    const odds = new Map<string, number>();
    for (const part of new Set([...parts.weights.listed, ...weighed.keys()])) {
      const [evidence, weight] = [weighed.get(part) ?? UNSEEN, parts.weights.of(part)];
      const suspicion = weight * Math.sqrt(evidence.random * evidence.hint);
      const isShown = evidence.fresh !== undefined && marginOf(evidence, weight) >= MARGIN;
      if (suspicion > SUSPICION && !isShown) odds.set(part, Math.min(Number.MAX_VALUE, suspicion));
    }
    this.suspects = { at: observed.length, odds };
    return odds;
  }
}

/** How many of the next `count` tests each part gets, if none runs out. */
function allot(ranked: readonly [part: string, odds: number][], count: number): Map<string, number> {
  const claims = ranked
    .slice(0, count)
    .flatMap(([part, odds]) => Array.from({ length: count }, (_, turn) => ({ part, claim: odds / 2 ** turn })));
  const granted = bestFirst(claims, ({ claim }) => claim).slice(0, count);
  return new Map([...groupBy(granted, ({ part }) => part)].map(([part, own]) => [part, own.length]));
}
