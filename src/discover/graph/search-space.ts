import { InputError } from '../../errors.js';
import { findEntities } from '../../graph/find-entities.js';
import { measureStructure, type Structure } from '../../graph/structure.js';
import { withCapability } from '../../models/model.js';
import { edgeOf } from '../../record/fact.js';
import type { Probe } from '../../record/probe.js';
import { optionsOf } from '../../record/wording.js';
import type { Run } from '../../runs/run.js';
import { Random } from '../../stats/random.js';
import { sum } from '../../stats/sums.js';
import { keepVersion } from '../../store/runs.js';
import { openGraph, pathWriterOf } from '../../writing/graph/open.js';
import type { PathWriter } from '../../writing/graph/path-writer.js';
import type { DiscoverSettings } from '../options.js';
import { Prospects } from '../prospects.js';
import type { Examiners } from '../steps.js';
import type { SearchContext, SearchSpace, Strategy } from '../strategy.js';
import { withCoverage } from './coverage.js';
import { EdgeErrors } from './edge-errors.js';
import { GuidedStrategy } from './guided.js';
import { TreeStrategy } from './mcts.js';
import { Quotas } from './quotas.js';
import { graphNote, type ProbePlace, probePlaces } from './record.js';
import { Supply } from './supply.js';
import { baselineStrategy, edgesNear, randomStrategy } from './uniform.js';
import { answerWeigher, likelihoodWeigher, Weights } from './weights.js';

/** Reads the graph, which shows bad input before any model is loaded. What it returns opens it for a search. */
export async function readGraph(
  run: Run,
  settings: DiscoverSettings,
): Promise<(examiners: Examiners) => Promise<SearchSpace>> {
  const opened = await openGraph(run, settings);
  const { graph } = opened;
  const seeds = await findEntities(graph, settings.seedEntities ?? [], { ...settings, ...run });
  run.pinReading('The list of seed entities', seeds);
  const structure = await measureStructure(graph, run);

  return async (examiners) => {
    const isFree = settings.format === 'open';
    const templates = await opened.templates({ isFree });
    const writer = pathWriterOf(graph, templates, { isFree });
    keepVersion(run.store, run.id, 'writer', writer.versioned);
    let [supply, weights] = [new Supply(writer, settings), new Weights(graph)];
    const subject = await run.model('subject', settings.model);
    const weigher = subject.score
      ? likelihoodWeigher(withCapability(subject, 'score', 'the subject'), writer, run)
      : answerWeigher(examiners.subject, run);

    const chooseStrategy = (context: SearchContext, prospects: Prospects): Strategy => {
      const { strategy } = settings;
      if (strategy === 'mcts' || strategy === 'degree') {
        // With no weights, every scaled reward would be 1.
        const own = strategy === 'mcts' ? { weigher, settings } : { settings: { ...settings, reward: 'raw' as const } };
        return new TreeStrategy({ run, supply, weights, seeds, ...own }, context);
      }
      const edgesBy = (random: Random): Iterator<number, void> =>
        seeds.length > 0 ? edgesNear(graph, seeds, settings.depth, random) : writer.order(random);
      const edges = edgesBy(context.random);
      if (strategy === 'random') return randomStrategy(supply, edges);
      const quotas = new Quotas(writer);
      const guided = new GuidedStrategy(
        supply,
        quotas,
        new EdgeErrors(writer, structure, settings.exploration),
        edges,
        context,
      );
      return withCoverage(guided, { supply, quotas, prospects, edges: edgesBy(new Random(run.seed, 'coverage')) });
    };
    const placing = (strategy: Strategy): Strategy => ({
      observe: (observations) => strategy.observe(observations),
      async propose(count) {
        const proposals = await strategy.propose(count);
        run.store.transaction(() => {
          for (const { probe } of proposals)
            probePlaces(run.store, run.id).set(probe.id, placeOf(probe, writer, structure));
        });
        return proposals;
      },
    });
    const keepNote = (): void => {
      const edges = weights.known.size;
      const weightedEntropy = edges > 0 ? { edges, ...weights.entropy(structure.communityOf) } : null;
      graphNote(run.store, run.id).set({
        ...structure.outline,
        templates,
        weightedEntropy,
        rejections: supply.rejections,
      });
    };
    keepNote();
    // The baseline leaves most of a small graph to the search.
    const mostReserved = Math.ceil(writer.size * 1.5 * settings.baselineShare);
    return {
      size: graph.edgeCount,
      begin() {
        [supply, weights] = [new Supply(writer, settings), new Weights(graph)];
        return {
          baseline: (random, quota) => placing(baselineStrategy(supply, random, Math.min(quota, mostReserved))),
          search(context) {
            const { size } = writer;
            const mostFacts = (): number => size - sum(Object.values(supply.rejections));
            const prospects = new Prospects(run, context.budget, mostFacts);
            return placing(prospects.watching(chooseStrategy(context, prospects)));
          },
        };
      },
      close: keepNote,
      explainEmptiness: () => noProbes(supply.rejections, isFree),
    };
  };
}

function placeOf(probe: Probe, writer: PathWriter, structure: Structure): ProbePlace {
  const { graph } = writer;
  const edge = graph.findEdge(edgeOf(probe.fact)!)!;
  const number = structure.communityOf[graph.headOf[edge]!]!;
  const { entities, hubs } = structure.communities[number]!;
  const ranking = writer.ranking(graph.relationOf[edge]!);
  const { answer, aliases } = probe.fact;
  return {
    community: { number, entities, hubs: hubs.map((hub) => graph.entities[hub]!) },
    relationEdges: graph.edgesOf(graph.relationOf[edge]!).length,
    optionCounts: optionsOf(probe.wordings[0]).map((option) => ranking.count(graph.findEntity(option)!)),
    ...(!probe.wordings[0].options && {
      acceptsCommonest: [answer, ...aliases].includes(graph.entities[ranking.tails[0]!]!),
    }),
  };
}

function noProbes(rejections: Record<string, number>, isFree: boolean): InputError {
  const need = isFree ? '' : ' A question needs its answer and three false tails of the same relation.';
  const reasons = Object.entries(rejections).map(([reason, count]) => `\n  ${reason} (${count})`);
  return new InputError(`The graph yields no probes.${need} Edges were left out because:${reasons.join('')}`);
}
