import type { Watcher } from '../progress.js';
import { findCommunities } from './communities.js';
import { type StructuralEntropy, structuralEntropy } from './entropy.js';
import type { Graph } from './graph.js';

/** What a graph is like, with no model. */
export interface GraphOutline {
  entities: number;
  relations: number;
  edges: number;
  communities: number;
  /** With every edge weighing 1. */
  entropy: StructuralEntropy;
}

export interface Structure {
  outline: GraphOutline;
  communityOf: Int32Array;
  /** By community: how many entities it has, and the best connected ones, which serve as its name. */
  communities: { entities: number; hubs: number[] }[];
}

const NAMING_HUBS = 3;

export async function measureStructure(graph: Graph, { signal, onProgress }: Watcher = {}): Promise<Structure> {
  onProgress?.({ phase: 'Finding communities' });
  const edges = { nodeCount: graph.entities.length, from: graph.headOf, to: graph.tailOf };
  const communityOf = await findCommunities(edges, signal);
  const communities: Structure['communities'] = [];
  communityOf.forEach((number, entity) => {
    const { entities, hubs } = communities[number] ?? { entities: 0, hubs: [] };
    const best = [...hubs, entity].sort((a, b) => graph.degree(b) - graph.degree(a)).slice(0, NAMING_HUBS);
    communities[number] = { entities: entities + 1, hubs: best };
  });
  const outline = {
    entities: graph.entities.length,
    relations: graph.relations.length,
    edges: graph.edgeCount,
    communities: communities.length,
    entropy: structuralEntropy(edges, communityOf),
  };
  return { outline, communityOf, communities };
}
