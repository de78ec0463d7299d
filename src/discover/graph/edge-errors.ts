import { canBe } from '../../english/wordnet.js';
import type { Graph } from '../../graph/graph.js';
import type { Structure } from '../../graph/structure.js';
import type { PathWriter } from '../../writing/graph/path-writer.js';
import { ErrorModel, type Point } from '../error-model.js';

/** In soft error: a relation's effect has a standard deviation of 0.12, a community's 0.07, and a feature's 0.045. */
const PRIORS = { feature: 0.015, vector: 0.002, noise: 0.09 };
const COMMUNITY_SCALE = 0.6;
/** The error model has few slots for names, and a smaller community would get too few answers to learn from. */
const LEAST_COMMUNITY_SHARE = 0.01;
/** A head's own errors count for half once it has this many answers. */
const HEAD_SHRINKAGE = 8;

/**
 * Predicts the subject's error on an edge, from its relation, its community, its head and how well known its ends are.
 * It never sees which tail is asked for, or the tail's form. A model underrates some names whatever the question, and
 * a search that learned those would pass chance without finding anything that the model does not know.
 */
export class EdgeErrors {
  private readonly model = new ErrorModel(PRIORS);
  private readonly heads = new Map<number, { surprise: number; count: number }>();
  private readonly doubts = new Map<string, number>();

  constructor(
    private readonly writer: PathWriter,
    private readonly structure: Structure,
    private readonly exploration: number,
  ) {}

  pointOf(edge: number, isMultiHop = false): Point {
    const { graph } = this.writer;
    const [head, relation, tail] = [graph.headOf[edge]!, graph.relationOf[edge]!, graph.tailOf[edge]!];
    const vector = Float32Array.of(
      renownOf(graph, head),
      (Math.log(graph.degree(head)) - 2) / 1.5,
      (Math.log(graph.degree(tail)) - 3) / 1.5,
      (Math.log1p(this.writer.ranking(relation).count(tail)) - 2.5) / 1.5,
      Math.log(graph.edgesFrom(head, relation).length) / 1.5,
      (Math.log(graph.entities[head]!.length) - 2.7) / 0.5,
      echoOf(graph.entities[head]!, graph.entities[tail]!) / 0.2,
      isMultiHop ? 3 : 0,
    );
    return this.model.point({ features: this.groupsOf(edge), vector });
  }

  observe(edge: number, error: number, isMultiHop: boolean): void {
    const point = this.pointOf(edge, isMultiHop);
    const head = this.writer.graph.headOf[edge]!;
    const { surprise = 0, count = 0 } = this.heads.get(head) ?? {};
    // A multi-hop question never names the last edge's head.
    if (!isMultiHop) this.heads.set(head, { surprise: surprise + error - this.model.predict(point), count: count + 1 });
    this.model.observe(point, error);
    this.doubts.clear();
  }

  /** The predicted error, with a bonus for how little is known of the edge's relation and community. */
  worth(edge: number, point: Point): number {
    const { graph } = this.writer;
    const { surprise = 0, count = 0 } = this.heads.get(graph.headOf[edge]!) ?? {};
    const key = `${graph.relationOf[edge]} ${this.communityOf(edge)}`;
    if (!this.doubts.has(key))
      this.doubts.set(key, this.model.uncertainty(this.model.point({ features: this.groupsOf(edge) })));
    return this.model.predict(point) + surprise / (count + HEAD_SHRINKAGE) + this.exploration * this.doubts.get(key)!;
  }

  private groupsOf(edge: number): Record<string, number> {
    return {
      [`relation ${this.writer.graph.relationOf[edge]}`]: 1,
      [`community ${this.communityOf(edge)}`]: COMMUNITY_SCALE,
    };
  }

  /** The small communities count as one. */
  private communityOf(edge: number): number {
    const { communityOf, communities } = this.structure;
    const community = communityOf[this.writer.graph.headOf[edge]!]!;
    return communities[community]!.entities >= LEAST_COMMUNITY_SHARE * communityOf.length ? community : -1;
  }
}

/** A dictionary lists well-known entities, and other facts point at them. */
function renownOf(graph: Graph, entity: number): number {
  return 2 * Number(canBe('noun', graph.entities[entity]!)) + 0.75 * Math.log1p(graph.edgesInto(entity).length) - 1;
}

/** The share of the tail's runs of three letters that the head has too: "Finland" hints at "Finnish". */
function echoOf(head: string, tail: string): number {
  const [text, part] = [head.toLowerCase(), tail.toLowerCase()];
  let shared = 0;
  for (let at = 0; at + 3 <= part.length; at++) if (text.includes(part.slice(at, at + 3))) shared++;
  return shared / Math.max(1, part.length - 2);
}
