import { dismissedAtStart } from '../asking/dismissals.js';
import { treePaths } from '../discover/graph/record.js';
import { InputError } from '../errors.js';
import type { Graph } from '../graph/graph.js';
import type { Triple } from '../record/fact.js';
import type { Probe } from '../record/probe.js';
import type { Run } from '../runs/run.js';
import type { Path } from '../writing/graph/path.js';
import type { PathWriter } from '../writing/graph/path-writer.js';
import { edgeStillIn } from './material/edges.js';
import { isDiscovery, type TaughtRun } from './settle.js';

/**
 * What SENATOR trains on: each edge of a tree search's best paths, and each chain of them, whether or not the subject
 * missed it. `writer` is that of the search's graph.
 */
export function factsOfBestPaths(run: Run, taught: TaughtRun, count: number, writer: PathWriter | undefined): Probe[] {
  const paths = [...treePaths(run.store, taught.id).all().values()];
  if (paths.length === 0 || !writer || !isDiscovery(taught)) {
    throw new InputError(`--best-paths: run ${taught.id} has no paths. Search with --graph --strategy mcts.`);
  }
  const edgeOf = (triple: Triple): number => edgeStillIn(writer.graph, triple, `on a path of run ${taught.id}`);
  const probes = paths
    .sort((a, b) => b.reward - a.reward)
    .slice(0, count)
    .flatMap(({ edges }) => chainsIn(edges.map(edgeOf), writer.graph, taught.settings.hops))
    .map((chain) => writer.probe(chain))
    .filter((probe) => typeof probe !== 'string');
  const isDismissed = dismissedAtStart(run);
  const facts = [...new Map(probes.map((probe) => [probe.id, probe])).values()].filter((probe) => !isDismissed(probe));
  if (facts.length > 0) return facts;
  throw new InputError(`--best-paths: every fact on these paths of run ${taught.id} is dismissed. Take more paths.`);
}

/** A tree walks edges both ways. A chain is a stretch of its walk that runs from head to tail, forwards or backwards. */
function chainsIn(walk: Path, { headOf, tailOf }: Graph, hops: number): Path[] {
  const stretches = walk.flatMap((_, start) =>
    walk.slice(start, start + hops).map((_, further) => walk.slice(start, start + further + 1)),
  );
  const isChain = (edges: Path): boolean => edges.slice(1).every((edge, at) => headOf[edge] === tailOf[edges[at]!]);
  return stretches.flatMap((edges) => [edges, edges.toReversed()].filter(isChain).slice(0, 1));
}
