import type { Graph } from './graph.js';

/** "In genetics, disease {} associates with gene" names the kind of its head and of its tail. */
const TYPED = /^(?:.*, )?(?:[\w-]+ )?(\w+) \{\} .+ (\w+)$/;

/**
 * The edges that are written the wrong way round, as "Compound epilepsy treats disease Methadone" is. An export of an
 * undirected graph has many. Only a relation whose template names two different kinds can show this. The kind of an
 * entity is the one that most of its relations mention, at whichever end it stands.
 */
export function findBackward(graph: Graph): number[] {
  const kinds = graph.relations.map((relation) =>
    TYPED.exec(relation.toLowerCase().replace(' product {}', ' {}'))?.slice(1),
  );
  const relationsAt = new Map<number, number[]>();
  const mentions = (entity: number, kind: string): number => {
    const edges = relationsAt.has(entity) ? [] : [...graph.edgesFrom(entity), ...graph.edgesInto(entity)];
    const relations = relationsAt.get(entity) ?? [...new Set(edges.map((edge) => graph.relationOf[edge]!))];
    relationsAt.set(entity, relations);
    return relations.flatMap((relation) => kinds[relation] ?? []).filter((other) => other === kind).length;
  };
  return kinds.flatMap((pair, relation) => {
    const [headKind, tailKind] = pair ?? [];
    if (!headKind || !tailKind || headKind === tailKind) return [];
    const edges = [...graph.edgesOf(relation)];
    // Two kinds give two separate sets of entities, unless some rows are turned round.
    const heads = new Set(edges.map((edge) => graph.headOf[edge]));
    if (!edges.some((edge) => heads.has(graph.tailOf[edge]))) return [];
    const sideOf = sides(graph, edges, (entity) => mentions(entity, headKind) - mentions(entity, tailKind));
    return edges.filter((edge) => sideOf(graph.headOf[edge]!) < sideOf(graph.tailOf[edge]!));
  });
}

/** Positive for the head's kind, negative for the tail's. An entity that shows neither is the opposite of its neighbours. */
function sides(
  graph: Graph,
  edges: readonly number[],
  leaning: (entity: number) => number,
): (entity: number) => number {
  const ends = edges.map((edge) => [graph.headOf[edge]!, graph.tailOf[edge]!] as const);
  const known = new Map([...new Set(ends.flat())].map((entity) => [entity, leaning(entity)]));
  for (let round = 0; round < 2; round++) {
    const votes = new Map<number, number>();
    for (const [head, tail] of ends) {
      votes.set(head, (votes.get(head) ?? 0) - known.get(tail)!);
      votes.set(tail, (votes.get(tail) ?? 0) - known.get(head)!);
    }
    for (const [entity, vote] of votes) if (known.get(entity) === 0) known.set(entity, Math.sign(vote));
  }
  return (entity) => known.get(entity)!;
}
