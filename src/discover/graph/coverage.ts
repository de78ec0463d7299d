import { bestFirst } from '../../lists.js';
import { edgeOf } from '../../record/fact.js';
import type { Probe } from '../../record/probe.js';
import type { Prospects } from '../prospects.js';
import type { Proposal, Strategy } from '../strategy.js';
import type { Quotas } from './quotas.js';
import type { Supply } from './supply.js';

/** Each edge is chosen among so many. */
const CHOICE = 100;

interface CoverageParts {
  supply: Supply;
  quotas: Quotas;
  prospects: Prospects;
  edges: Iterator<number, void>;
}

/**
 * The strategy while it can gain. Otherwise, the edges whose entities and relations have been asked about least, as far
 * as guessing stays at chance: a tail that has not been asked for is mostly a rare one.
 */
export function withCoverage(strategy: Strategy, { supply, quotas, prospects, edges }: CoverageParts): Strategy {
  const { graph } = supply;
  const [ofEntity, ofRelation] = [new Map<number, number>(), new Map<number, number>()];
  const tally = (edge: number): void => {
    for (const end of [graph.headOf[edge]!, graph.tailOf[edge]!]) ofEntity.set(end, (ofEntity.get(end) ?? 0) + 1);
    ofRelation.set(graph.relationOf[edge]!, (ofRelation.get(graph.relationOf[edge]!) ?? 0) + 1);
  };
  const novelty = (edge: number): number =>
    1 / (1 + (ofEntity.get(graph.headOf[edge]!) ?? 0)) +
    0.5 / (1 + (ofEntity.get(graph.tailOf[edge]!) ?? 0)) +
    1 / (1 + (ofRelation.get(graph.relationOf[edge]!) ?? 0)) ** 2;
  const tallied = new Set<string>();
  let waiting: { edge: number; probe: Probe }[] = [];

  const cover = (count: number): Proposal[] => {
    const proposals: Proposal[] = [];
    while (proposals.length < count) {
      waiting = waiting.filter(({ edge }) => supply.isOpen(edge));
      while (waiting.length < CHOICE) {
        const { done, value } = edges.next();
        if (done) break;
        const probe = supply.probeOf(value);
        if (probe) waiting.push({ edge: value, probe });
      }
      if (waiting.length === 0) break;
      const ranked = bestFirst(waiting, ({ edge }) => novelty(edge));
      const fair = ranked.filter(({ probe }) => quotas.staysFair(probe, 'first'));
      const { edge, probe } = fair.find((one) => quotas.staysFair(one.probe, 'confirmation')) ?? fair[0] ?? ranked[0]!;
      supply.take(edge);
      quotas.add(edge, probe);
      tally(edge);
      tallied.add(probe.id);
      proposals.push({ probe });
    }
    prospects.cover(proposals.map(({ probe }) => probe));
    return proposals;
  };
  return {
    propose: async (count) => (prospects.reason ? cover(count) : strategy.propose(count)),
    observe(observations) {
      for (const { probe } of observations) {
        const edge = tallied.has(probe.id) ? undefined : graph.findEdge(edgeOf(probe.fact)!);
        if (edge !== undefined) tally(edge);
      }
      return strategy.observe(observations);
    },
  };
}
