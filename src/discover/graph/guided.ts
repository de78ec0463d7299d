import type { Triple } from '../../graph/graph.js';
import { DISTRACTORS } from '../../probes/graph/distractors.js';
import type { Probe } from '../../probes/probe.js';
import type { Observation, Proposal, SearchContext, Strategy } from '../strategy.js';
import type { Point } from '../error-model.js';
import type { EdgeErrors } from './edge-errors.js';
import type { Supply } from './supply.js';

interface Candidate {
  edge: number;
  point: Point;
  parent?: string;
  /** Written only once the edge comes near the top. */
  probe?: Probe;
}

/** For each probe that it asks, the search looks at this many new edges. */
const LOOKS = 25;
const POOL_LIMIT = 10_000;
/** How many of the other edges of a missed one's head join the pool. */
const NEIGHBOURS = 4;
/** The largest share of the search that one relation, head or tail may take while others have edges left. */
const SHARES = { relation: 0.4, head: 0.05, tail: 0.03, rank: 1 / (DISTRACTORS + 1) };
/** So many candidates may be passed over for each probe, before the shares give way. */
const PATIENCE = 500;

/**
 * Learns where the subject errs and asks the edges with the highest predicted error. The answer is the most common
 * option in a quarter of its probes, the second in a quarter, and so on: no lift comes from pitting rare tails against
 * common ones.
 */
export class GuidedStrategy implements Strategy {
  private readonly pool = new Map<number, Candidate>();
  private readonly tally = new Map<string, number>();
  private chosen = 0;

  constructor(
    private readonly supply: Supply,
    private readonly errors: EdgeErrors,
    private readonly stream: Iterator<number, void>,
    private readonly context: SearchContext,
  ) {}

  async propose(count: number): Promise<Proposal[]> {
    for (;;) {
      const hasMore = this.gather(LOOKS * count);
      const proposals = this.choose(count);
      if (proposals.length > 0 || !hasMore) return proposals;
    }
  }

  observe(observations: readonly Observation[]): void {
    const { graph } = this.supply;
    const { random } = this.context;
    for (const { probe, error, isMiss, arm } of observations) {
      const edge = graph.findEdge(probe.source as Triple)!;
      this.errors.observe(edge, error, probe.path!.length > 1);
      if (!isMiss || arm !== 'search') continue;
      const near = graph.edgesFrom(graph.headOf[edge]!);
      for (let tries = 0; tries < NEIGHBOURS; tries++) this.add(near[random.int(near.length)]!, probe.id);
    }
  }

  /** Whether the stream has more. */
  private gather(count: number): boolean {
    for (let drawn = 0; drawn < count; drawn++) {
      const { done, value } = this.stream.next();
      if (done) return false;
      this.add(value);
    }
    return true;
  }

  private add(edge: number, parent?: string): void {
    if (this.supply.isOpen(edge) && !this.pool.has(edge) && !this.supply.graph.backward.has(edge)) this.pool.set(edge, { edge, parent, point: this.errors.pointOf(edge) });
  }

  private choose(count: number): Proposal[] {
    const ranked = [...this.pool.values()]
      .map((candidate) => ({ candidate, worth: this.errors.worth(candidate.edge, candidate.point) }))
      .sort((a, b) => b.worth - a.worth)
      .map(({ candidate }) => candidate);
    const proposals: Proposal[] = [];
    const goal = this.chosen + count;
    // Where the graph leaves no choice, the shares give way: first those of relations and entities, then all.
    for (const kept of [Object.keys(SHARES), ['rank'], []] as (keyof typeof SHARES)[][]) {
      for (const candidate of ranked.slice(0, PATIENCE * count)) {
        if (proposals.length === count) break;
        const isFull = (part: keyof typeof SHARES): boolean =>
          (this.tally.get(this.keyOf(candidate, part)) ?? 0) >= SHARES[part] * goal;
        if (!this.supply.isOpen(candidate.edge) || kept.some((part) => part !== 'rank' && isFull(part))) continue;
        candidate.probe ??= this.supply.probeOf(candidate.edge);
        if (!candidate.probe || (kept.includes('rank') && isFull('rank'))) continue;
        this.take(candidate);
        proposals.push({ probe: candidate.probe, parent: candidate.parent });
      }
    }
    const open = ranked.filter(({ edge }) => this.supply.isOpen(edge));
    this.pool.clear();
    for (const candidate of open.slice(0, Math.max(POOL_LIMIT, this.context.budget)))
      this.pool.set(candidate.edge, candidate);
    return proposals;
  }

  private take(candidate: Candidate): void {
    this.supply.take(candidate.edge);
    this.chosen++;
    for (const part of Object.keys(SHARES) as (keyof typeof SHARES)[]) {
      const key = this.keyOf(candidate, part);
      this.tally.set(key, (this.tally.get(key) ?? 0) + 1);
    }
  }

  private keyOf({ edge, probe }: Candidate, part: keyof typeof SHARES): string {
    const { graph, writer } = this.supply;
    if (part !== 'rank') return `${part} ${graph[`${part}Of`][edge]}`;
    const ladder = writer.distractors.ladder(graph.relationOf[edge]!);
    const likelier = probe!.wordings[0].options.filter(
      (option) => ladder.compare(graph.findEntity(option)!, graph.tailOf[edge]!) < 0,
    );
    return `rank ${likelier.length}`;
  }
}
