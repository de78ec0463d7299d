import { breathe } from '../progress.js';
import { Random } from '../stats/random.js';
import { sum } from '../stats/sums.js';
import { degreesOf, type WeightedEdges } from './entropy.js';
import { EdgeIndex } from './graph.js';

const MAX_SWEEPS = 8;

/**
 * Each node's community, by the Louvain method (Blondel et al., 2008): nodes move to the neighbouring community that
 * most raises modularity, each community becomes one node, and so on until none moves. The same graph always gives the
 * same communities. It works on typed arrays, where a graph library would need a gigabyte for a million edges.
 */
export async function findCommunities(edges: WeightedEdges, signal?: AbortSignal): Promise<Int32Array> {
  let membership = Int32Array.from({ length: edges.nodeCount }, (_, node) => node);
  for (let level = edges; ; ) {
    const { communityOf, count } = renumber(await moveNodes(level, signal));
    if (count === level.nodeCount) return membership;
    membership = membership.map((node) => communityOf[node]!);
    const merged = (ends: ArrayLike<number>): Int32Array => new Int32Array(ends).map((node) => communityOf[node]!);
    level = { ...level, nodeCount: count, from: merged(level.from), to: merged(level.to) };
  }
}

async function moveNodes(edges: WeightedEdges, signal?: AbortSignal): Promise<Int32Array> {
  const { nodeCount, from, to, weights } = edges;
  const sides = [
    { index: new EdgeIndex(new Int32Array(from), nodeCount), otherEnd: to },
    { index: new EdgeIndex(new Int32Array(to), nodeCount), otherEnd: from },
  ];
  const degrees = degreesOf(edges);
  const volume = sum(degrees);
  const volumes = degrees.slice();
  const communityOf = Int32Array.from(degrees.keys());
  const links = new Float64Array(nodeCount);
  const order = shuffled(nodeCount);

  const move = (node: number): boolean => {
    const near: number[] = [];
    for (const { index, otherEnd } of sides) {
      for (const edge of index.of(node)) {
        if (otherEnd[edge] === node) continue;
        const community = communityOf[otherEnd[edge]!]!;
        if (links[community] === 0) near.push(community);
        links[community]! += weights?.[edge] ?? 1;
      }
    }
    const own = communityOf[node]!;
    volumes[own]! -= degrees[node]!;
    const gain = (community: number): number => links[community]! - (volumes[community]! * degrees[node]!) / volume;
    const best = near.reduce((leader, community) => (gain(community) > gain(leader) + 1e-9 ? community : leader), own);
    for (const community of near) links[community] = 0;
    volumes[best]! += degrees[node]!;
    communityOf[node] = best;
    return best !== own;
  };

  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    await breathe(signal);
    if (order.filter(move).length <= nodeCount / 1000) break;
  }
  return communityOf;
}

/** Fisher and Yates, in place: `Random.permutation` would keep a Map of up to half the nodes. */
function shuffled(size: number): Int32Array {
  const random = new Random('communities');
  const order = new Int32Array(size);
  for (let next = 0; next < size; next++) {
    const place = random.int(next + 1);
    order[next] = order[place]!;
    order[place] = next;
  }
  return order;
}

function renumber(labels: Int32Array): { communityOf: Int32Array; count: number } {
  const numbers = new Int32Array(labels.length).fill(-1);
  let count = 0;
  for (const label of labels) if (numbers[label]! < 0) numbers[label] = count++;
  return { communityOf: labels.map((label) => numbers[label]!), count };
}
