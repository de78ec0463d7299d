import type { Graph } from '../../graph/graph.js';
import type { Random } from '../../stats/random.js';
import { argmax, sum } from '../../stats/sums.js';
import type { GraphSettings } from './options.js';

/** An entity in a tree, with the edge that led to it. An edge may be walked against its direction. */
export interface Step {
  entity: number;
  edge: number;
}

interface Node extends Step {
  visits: number;
  total: number;
  children?: Node[];
}

export type TreeSettings = Pick<GraphSettings, 'depth' | 'width' | 'puct'>;
export type Reward = (entity: number) => number;

/** Monte Carlo tree search from one seed entity, as in SENATOR (Wei et al., arXiv 2505.07184). */
export class Tree {
  private readonly root: Node;
  private selected: Node[] = [];

  constructor(
    private readonly graph: Graph,
    readonly seed: number,
    private readonly settings: TreeSettings,
    private readonly random: Random,
  ) {
    this.root = { entity: seed, edge: -1, visits: 0, total: 0 };
  }

  /** The first half of a simulation: goes down by PUCT to a node that is new or last, and returns the edge to it. */
  select(): number | undefined {
    this.selected = [];
    for (let node = this.root; this.selected.length < this.settings.depth; ) {
      node.children ??= this.expand(node.entity);
      if (node.children.length === 0) break;
      const { visits, children } = node;
      node = children[argmax(children.map((child) => this.puct(child, visits, 1 / children.length)))]!;
      this.selected.push(node);
      if (node.visits === 0) break;
    }
    return this.selected.at(-1)?.edge;
  }

  /** The second half, once that edge has its weight: the rewards along the path are summed, and go to all its nodes. */
  backUp(reward: Reward): void {
    const value = sum(this.selected.map(({ entity }) => reward(entity)));
    for (const node of [this.root, ...this.selected]) {
      node.visits++;
      node.total += value;
    }
  }

  /** The paths from the seed to each visited leaf, by falling sum of rewards. */
  bestPaths(reward: Reward): { steps: Step[]; reward: number }[] {
    const below = (node: Node, steps: Step[]): Step[][] => {
      const visited = node.children?.filter(({ visits }) => visits > 0) ?? [];
      return visited.length === 0 ? [steps] : visited.flatMap((child) => below(child, [...steps, child]));
    };
    return below(this.root, [])
      .map((steps) => ({ steps, reward: sum(steps.map(({ entity }) => reward(entity))) }))
      .sort((a, b) => b.reward - a.reward);
  }

  private puct(child: Node, parentVisits: number, prior: number): number {
    const mean = child.visits === 0 ? 0 : child.total / child.visits;
    return mean + (this.settings.puct * prior * Math.sqrt(parentVisits)) / (1 + child.visits);
  }

  /** A sample of the neighbours, so a hub costs no more than any other entity. No entity is on a path twice. */
  private expand(entity: number): Node[] {
    const { graph } = this;
    const used = new Set([this.seed, ...this.selected.map((node) => node.entity)]);
    const children: Node[] = [];
    for (const position of this.random.permutation(graph.degree(entity))) {
      const edge = graph.edgeAt(entity, position);
      const next = graph.otherEnd(edge, entity);
      if (used.has(next) || graph.backward.has(edge)) continue;
      used.add(next);
      if (children.push({ entity: next, edge, visits: 0, total: 0 }) === this.settings.width) break;
    }
    return children;
  }
}
