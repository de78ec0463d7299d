import { setImmediate } from 'node:timers/promises';
import type { z } from 'zod';
import type { Passage } from '../../corpus/document.js';
import { normalise } from '../../english/naming.js';
import { bestFirst, groupBy } from '../../lists.js';
import { documentOf, passageOf } from '../../record/fact.js';
import type { Probe } from '../../record/probe.js';
import { sum } from '../../stats/sums.js';
import type { Prospects } from '../prospects.js';
import type { Observation, Proposal, SearchContext } from '../strategy.js';
import { Coverage } from './coverage.js';
import { Forecast, type Reading } from './forecast.js';
import type { Following } from './head-start.js';
import { type Lead, Leads } from './leads.js';
import { candidatesOf, type guidedOptions } from './options.js';
import { nearTopic } from './starting.js';
import type { Supply } from './supply.js';

type Settings = z.output<typeof guidedOptions> & { topic?: string };

/** For each probe that it asks, the search looks at this many random passages at least. */
const LOOKS = 12;
/** Where few passages yield a probe, a free writer is given no more than so many for each candidate. */
const PASSAGES_A_CANDIDATE = 2;
/** A paid writer keeps at least so many steps' worth of probes in the pool. */
const PAID_POOL = 2;
/** So many steps' worth of passages wait for the writer. */
const WAITING_STEPS = 3;
/** The exploration bonus is dear, so it only reorders the best few by prediction. */
const SHORTLIST = 3;
const POOL_LIMIT = 20_000;
/** With free answers, a kind of probe may take this many times its natural share. */
const KIND_LEEWAY = 2;
/** A page with an old copy may take this many times a document's share, since each of its values may be old. */
const OUTDATED_LEEWAY = 3;
/** Ranks what has had its share below every prediction. */
const FULL = -10;

/**
 * Learns where the subject errs, has the writer write for the passages with the highest predicted error, and asks the
 * probes with the highest. No document and no kind of probe takes more than its share, so no lift comes from asking only
 * for years. Where a search cannot gain, it asks for coverage.
 */
export class GuidedStrategy implements Following {
  private readonly forecast: Forecast;
  private readonly leads: Leads;
  private readonly coverage = new Coverage();
  private readonly kinds = new Map<string, { seen: number; asked: number }>();
  private readonly askedOf = new Map<string, number>();
  private readonly missedAnswers = new Set<string>();
  private readonly perDocument: number;
  private pool: Proposal[] = [];
  private misses: Observation[] = [];
  /** Misses that it was told of, and has not yet looked next to. */
  private readonly starts: Probe[] = [];
  private hasStarted = false;
  private written = 0;

  constructor(
    private readonly reading: Reading,
    private readonly supply: Supply,
    private readonly context: SearchContext & { prospects: Prospects },
    private readonly settings: Settings,
  ) {
    this.forecast = new Forecast(reading);
    this.leads = new Leads(supply, this.forecast.places, reading.foldersOf, context.random);
    this.perDocument = settings.perDocument ?? Math.max(4, Math.ceil(context.budget / supply.corpus.documentCount));
  }

  get isGaining(): boolean {
    return this.forecast.hasSkill;
  }

  async propose(count: number): Promise<Proposal[]> {
    const { topic } = this.settings;
    if (!this.hasStarted && topic !== undefined) {
      await this.write(
        (await nearTopic(this.reading.index, this.supply, topic, count)).map((passage) => ({ passage })),
      );
    }
    const isLed = !this.hasStarted && (topic !== undefined || this.starts.length > 0);
    this.hasStarted = true;
    // The tests of suspects ask some of the same probes.
    this.pool = this.pool.filter(({ probe }) => !this.coverage.has(probe));
    await this.lookNearStarts(count);
    const isCovering = !isLed && this.context.prospects.reason !== undefined;
    if (!isLed || this.pool.length === 0) await this.gather(count, isCovering);
    const chosen = new Set(isCovering ? this.cover(count) : this.choose(count));
    this.pool = this.pool.filter((candidate) => !chosen.has(candidate));
    return [...chosen];
  }

  follow(misses: readonly Probe[]): void {
    this.starts.push(...misses);
  }

  async observe(observations: readonly Observation[]): Promise<void> {
    for (const observation of observations) {
      await setImmediate();
      this.forecast.observe(observation);
      if (observation.answer) this.coverage.add(observation.probe);
      if (observation.answer && observation.isMiss) this.missedAnswers.add(answerKeyOf(observation.probe));
    }
    this.misses = observations.filter(({ isMiss }) => isMiss).sort((a, b) => b.error - a.error);
  }

  /** A paid writer writes for the most promising of these passages now, and the rest wait with the other leads. */
  private async lookNearStarts(count: number): Promise<void> {
    const near = this.starts.splice(0, count).flatMap((probe) => this.leads.nextTo(probe));
    const ranked = bestFirst(near, ({ passage }) => this.worthOfPassage(passage));
    await this.write(ranked.splice(0, this.supply.isFree ? ranked.length : this.supply.passagesFor(count)));
    this.leads.add(ranked);
  }

  /** Fills the pool from the best of some random passages and of those next to the latest misses. */
  private async gather(count: number, isCovering: boolean): Promise<void> {
    const { leads, coverage } = this;
    const misses = isCovering ? [] : this.misses.slice(0, Math.ceil(count / 2));
    leads.add(misses.flatMap(({ probe }) => leads.nextTo(probe)));
    do {
      const wanted = this.passagesWanted(count, isCovering);
      const looks = Math.max(wanted, LOOKS * count);
      leads.draw(looks);
      const worthOf = isCovering ? coverage.inTurn() : (passage: Passage) => this.worthOfPassage(passage);
      const best = leads.take(wanted, WAITING_STEPS * looks, worthOf);
      await this.write(best);
      if (best.length === 0 && leads.isSpent) break;
    } while (this.pool.length < count);
  }

  private passagesWanted(count: number, isCovering: boolean): number {
    const { supply, pool } = this;
    const candidates = candidatesOf(this.settings, supply);
    const seen = sum([...this.kinds.values()].map((tally) => tally.seen));
    if (supply.isFree) return Math.ceil(count * candidates * Math.min(PASSAGES_A_CANDIDATE, this.written / seen || 1));
    if (isCovering) return supply.passagesFor(Math.max(0, count - pool.length));
    const asked = sum([...this.kinds.values()].map((tally) => tally.asked));
    return supply.passagesFor(Math.max(0, PAID_POOL * count - pool.length, candidates * (asked + count) - seen));
  }

  private worthOfPassage(passage: Passage): number {
    return this.isFull(passage.document) ? FULL : this.forecast.ofPassage(passage);
  }

  private async write(leads: readonly Lead[]): Promise<void> {
    const fresh = new Map(
      leads.filter(({ passage }) => this.supply.isOpen(passage)).map((lead) => [lead.passage.key, lead]),
    );
    this.written += fresh.size;
    for (const probe of await this.supply.claim([...fresh.values()].map(({ passage }) => passage))) {
      if (this.coverage.has(probe)) continue;
      this.pool.push({ probe, parent: fresh.get(passageOf(probe.fact)!)!.parent });
      this.tallyOf(probe.fact.kind).seen++;
    }
  }

  private cover(count: number): Proposal[] {
    const chosen = this.coverage.choose(this.pool, count);
    this.context.prospects.cover(chosen.map(({ probe }) => probe));
    this.pool.length = Math.min(this.pool.length, POOL_LIMIT);
    return chosen;
  }

  private choose(count: number): Proposal[] {
    const ranked = bestFirst(this.pool, ({ probe }) => (this.hasRoom(probe) ? this.forecast.ofProbe(probe) : FULL));
    this.pool = ranked.slice(0, POOL_LIMIT + count);
    const isOpen = ranked[0]?.probe.wordings[0].options === undefined;
    const queues = groupBy(ranked, ({ probe }) => probe.fact.kind);
    const worths = new Map<Proposal, number>();
    for (const queue of queues.values()) {
      const share = Math.min(1, ((isOpen ? KIND_LEEWAY : 1) * queue.length) / ranked.length);
      const shortlist = queue.splice(0, Math.ceil(SHORTLIST * count * share));
      for (const one of shortlist) worths.set(one, this.hasRoom(one.probe) ? this.optimism(one.probe) : FULL);
      queue.unshift(...bestFirst(shortlist, (one) => worths.get(one)!));
    }

    const chosen = new Set<Proposal>();
    while (chosen.size < Math.min(count, ranked.length)) {
      const behind = bestFirst([...queues], ([kind]) => -this.overShare(kind));
      const heads = (isWanted: (candidate: Proposal) => boolean): Proposal[] =>
        behind.flatMap(([, queue]) => queue.find((one) => !chosen.has(one) && isWanted(one)) ?? []);
      const fitting = heads(({ probe }) => this.hasRoom(probe));
      const allowed = fitting.filter(({ probe }) => isOpen && this.overShare(probe.fact.kind) <= KIND_LEEWAY);
      const [best] = bestFirst(allowed, (one) => worths.get(one) ?? this.forecast.ofProbe(one.probe));
      const next = best ?? fitting[0] ?? heads(() => true)[0]!;
      const document = documentOf(next.probe.fact)!;
      chosen.add(next);
      this.tallyOf(next.probe.fact.kind).asked++;
      this.askedOf.set(document, (this.askedOf.get(document) ?? 0) + 1);
    }
    return [...chosen];
  }

  /** How many times its natural share a kind would have with its next probe. */
  private overShare(kind: string): number {
    const tallies = [...this.kinds.values()];
    const { seen, asked } = this.tallyOf(kind);
    const share = seen / sum(tallies.map((tally) => tally.seen));
    return (asked + 0.5) / (share * (1 + sum(tallies.map((tally) => tally.asked))));
  }

  private optimism(probe: Probe): number {
    return this.forecast.ofProbe(probe) + this.settings.exploration * this.forecast.doubtOf(probe);
  }

  /** Many pages spell out one acronym. To miss it on each would be the same gap again. */
  private hasRoom(probe: Probe): boolean {
    const key = answerKeyOf(probe);
    return !this.isFull(documentOf(probe.fact)!) && (key === '' || !this.missedAnswers.has(key));
  }

  private isFull(document: string): boolean {
    const asked = this.askedOf.get(document) ?? 0;
    if (asked < this.perDocument) return false;
    const hasLeeway = this.settings.perDocument === undefined && this.forecast.places.isOutdated(document);
    return !hasLeeway || asked >= OUTDATED_LEEWAY * this.perDocument;
  }

  private tallyOf(kind: string): { seen: number; asked: number } {
    const tally = this.kinds.get(kind) ?? { seen: 0, asked: 0 };
    this.kinds.set(kind, tally);
    return tally;
  }
}

/** Empty where different facts often have the same answer: a number, one word, or one among options. */
function answerKeyOf({ fact: { kind, answer }, wordings }: Probe): string {
  const isTelling = !wordings[0].options && kind !== 'unanswerable' && /^\D+ \D+$/.test(answer);
  return isTelling ? normalise(answer) : '';
}
