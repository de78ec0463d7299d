import { edgeOf } from '../../record/fact.js';
import { argmax } from '../../stats/sums.js';
import type { Prospects } from '../prospects.js';
import type { Proposal, Strategy } from '../strategy.js';
import type { Supply } from './supply.js';

/** Each edge is chosen among so many. */
const CHOICE = 100;

/** The strategy while it can gain. Otherwise, the edges whose entities and relations have been asked about least. */
export function withCoverage(
  strategy: Strategy,
  { supply, prospects, edges }: { supply: Supply; prospects: Prospects; edges: Iterator<number, void> },
): Strategy {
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
  const waiting: number[] = [];

  const cover = (count: number): Proposal[] => {
    const proposals: Proposal[] = [];
    while (proposals.length < count) {
      while (waiting.length < CHOICE) {
        const { done, value } = edges.next();
        if (done) break;
        if (supply.isOpen(value)) waiting.push(value);
      }
      const [edge] = waiting.splice(argmax(waiting.map(novelty)), 1);
      if (edge === undefined) break;
      const probe = supply.claim(edge);
      if (!probe) continue;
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
      strategy.observe(observations);
    },
  };
}
