import { edgeOf, pathOf } from '../../record/fact.js';
import type { Probe } from '../../record/probe.js';
import type { Point } from '../error-model.js';
import type { Observation, Proposal, SearchContext, Strategy } from '../strategy.js';
import type { EdgeErrors } from './edge-errors.js';
import type { Quotas } from './quotas.js';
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

/** Learns where the subject errs, and asks the edges with the highest predicted error that the quotas allow. */
export class GuidedStrategy implements Strategy {
  private pool = new Map<number, Candidate>();

  constructor(
    private readonly supply: Supply,
    private readonly quotas: Quotas,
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
    for (const { probe, error, isMiss, isProposed } of observations) {
      const edge = graph.findEdge(edgeOf(probe.fact)!);
      // An earlier release may have read the graph otherwise.
      if (edge === undefined) continue;
      this.errors.observe(edge, error, pathOf(probe.fact)!.length > 1);
      if (!isMiss || !isProposed) continue;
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

  private add(met: number, parent?: string): void {
    const edge = this.supply.writer.askedWith(met)[0]!;
    if (this.supply.isOpen(edge) && !this.pool.has(edge) && !this.supply.graph.backward.has(edge))
      this.pool.set(edge, { edge, parent, point: this.errors.pointOf(edge) });
  }

  private choose(count: number): Proposal[] {
    const ranked = [...this.pool.values()]
      .map((candidate) => ({ candidate, worth: this.errors.worth(candidate.edge, candidate.point) }))
      .sort((a, b) => b.worth - a.worth)
      .map(({ candidate }) => candidate);
    const proposals: Proposal[] = [];
    const isFair = (candidate: Candidate): boolean => this.quotas.staysFair(candidate.probe!, 'first');
    const isFairTwice = (candidate: Candidate): boolean =>
      isFair(candidate) && this.quotas.staysFair(candidate.probe!, 'confirmation');
    const isSpread = ({ edge }: Candidate): boolean => this.quotas.hasRoom(edge, count - proposals.length);
    const always = (): boolean => true;
    // Where the graph leaves no choice the quotas give way, that of fairness last.
    for (const [before, after] of [
      [isSpread, isFairTwice],
      [isSpread, isFair],
      [always, isFair],
      [always, always],
    ] as const) {
      for (const candidate of ranked) {
        if (proposals.length === count) break;
        if (!this.supply.isOpen(candidate.edge) || !before(candidate)) continue;
        candidate.probe ??= this.supply.probeOf(candidate.edge);
        if (!candidate.probe || !after(candidate)) continue;
        this.supply.take(candidate.edge);
        this.quotas.add(candidate.edge, candidate.probe);
        proposals.push({ probe: candidate.probe, parent: candidate.parent });
      }
    }
    const open = ranked.filter(({ edge }) => this.supply.isOpen(edge));
    this.pool = new Map(open.slice(0, Math.max(POOL_LIMIT, this.context.budget)).map((kept) => [kept.edge, kept]));
    return proposals;
  }
}
