import { InputError } from '../../errors.js';
import type { Graph } from '../../graph/graph.js';
import type { Triple } from '../../record/fact.js';

/** The edge of a triple that a search stored. `role` says what it was there, as in "a gap of run 12". */
export function edgeStillIn(graph: Graph, triple: Triple, role: string, name = 'The graph'): number {
  const edge = graph.findEdge(triple);
  if (edge !== undefined) return edge;
  const fact = `"${triple.head}, ${triple.relation}, ${triple.tail}"`;
  throw new InputError(`${name} no longer holds ${fact}, ${role}. Put it back, or search again.`);
}
