/** Undirected, weighted edges between numbered nodes. Without `weights`, each weighs 1. */
export interface WeightedEdges {
  nodeCount: number;
  from: ArrayLike<number>;
  to: ArrayLike<number>;
  weights?: ArrayLike<number>;
}

/** In bits (Li and Pan, 2016). */
export interface StructuralEntropy {
  oneDimensional: number;
  twoDimensional: number;
}

/** A node's share of the one-dimensional entropy, −(d/vol)·log₂(d/vol). */
export function entropyShare(degree: number, volume: number): number {
  return degree > 0 ? (degree / volume) * Math.log2(volume / degree) : 0;
}

export function degreesOf({ nodeCount, from, to, weights }: WeightedEdges): Float64Array {
  const degrees = new Float64Array(nodeCount);
  for (let edge = 0; edge < from.length; edge++) {
    degrees[from[edge]!]! += weights?.[edge] ?? 1;
    degrees[to[edge]!]! += weights?.[edge] ?? 1;
  }
  return degrees;
}

/**
 * H¹ = −Σᵥ (dᵥ/vol)·log₂(dᵥ/vol), and H² = −Σᵥ (dᵥ/vol)·log₂(dᵥ/vol_c(v)) − Σ_c (g_c/vol)·log₂(vol_c/vol), where
 * vol_c is the volume of community c and g_c the weight of the edges that leave it. Communities are numbered below
 * the count of nodes.
 */
export function structuralEntropy(edges: WeightedEdges, communityOf: ArrayLike<number>): StructuralEntropy {
  const degrees = degreesOf(edges);
  const volumes = new Float64Array(edges.nodeCount);
  const cuts = new Float64Array(edges.nodeCount);
  let volume = 0;
  degrees.forEach((degree, node) => {
    volumes[communityOf[node]!]! += degree;
    volume += degree;
  });
  for (let edge = 0; edge < edges.from.length; edge++) {
    const ends = [communityOf[edges.from[edge]!]!, communityOf[edges.to[edge]!]!];
    if (ends[0] !== ends[1]) for (const community of ends) cuts[community]! += edges.weights?.[edge] ?? 1;
  }

  const entropy = { oneDimensional: 0, twoDimensional: 0 };
  degrees.forEach((degree, node) => {
    entropy.oneDimensional += entropyShare(degree, volume);
    if (degree > 0) entropy.twoDimensional += (degree / volume) * Math.log2(volumes[communityOf[node]!]! / degree);
  });
  cuts.forEach((cut, community) => {
    if (cut > 0) entropy.twoDimensional += (cut / volume) * Math.log2(volume / volumes[community]!);
  });
  return entropy;
}
