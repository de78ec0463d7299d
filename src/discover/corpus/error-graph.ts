export const PRUNINGS = ['cumulative', 'direct', 'none'] as const;

export type Pruning = (typeof PRUNINGS)[number];

interface Node {
  /** The nodes whose mean this one's error counts toward. */
  above: Set<Node>;
  total: number;
  count: number;
}

/** SEA's directed acyclic graph: each asked passage hangs below the sources that retrieved it. */
export class ErrorGraph {
  private readonly nodes = new Map<string, Node>();

  constructor(
    private readonly pruning: Pruning,
    private readonly threshold: number,
  ) {}

  /** Parents are always older than their child, so there is no cycle. */
  add(key: string, error: number, parents: Iterable<string>): void {
    const above = new Set<Node>();
    for (const parent of parents) {
      const node = this.nodes.get(parent)!;
      above.add(node);
      if (this.pruning === 'cumulative') for (const ancestor of node.above) above.add(ancestor);
    }
    for (const node of above) {
      node.total += error;
      node.count++;
    }
    this.nodes.set(key, { above, total: 0, count: 0 });
  }

  /** The mean error of what a source led to. One that has led nowhere yet has the benefit of the doubt. */
  errorBelow(key: string): number {
    const { total, count } = this.nodes.get(key)!;
    return count === 0 ? 1 : total / count;
  }

  isPruned(key: string): boolean {
    return this.pruning !== 'none' && this.errorBelow(key) < this.threshold;
  }
}
