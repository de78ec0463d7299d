import { dismissedNow } from '../../asking/dismissals.js';
import { loadGaps } from '../../asking/verdict.js';
import { Corpus } from '../../corpus/corpus.js';
import { DocumentIndex } from '../../corpus/document-index.js';
import { chooseVectors, openVectors } from '../../discover/corpus/indexed.js';
import { corpusNote } from '../../discover/corpus/record.js';
import { graphNote } from '../../discover/graph/record.js';
import { loadGraph } from '../../graph/load.js';
import { pathOf } from '../../record/fact.js';
import type { Run } from '../../runs/run.js';
import { pathWriterOf } from '../../writing/graph/open.js';
import type { PathWriter } from '../../writing/graph/path-writer.js';
import { ProbeMaker } from '../../writing/probe-maker.js';
import { writerKindOf } from '../../writing/writers.js';
import type { RepairSettings } from '../options.js';
import type { Discovery } from '../settle.js';
import { redrawnMaterial, writtenMaterial } from './corpus.js';
import { edgeStillIn } from './edges.js';
import { graphMaterial } from './graph.js';
import type { Material } from './material.js';

export interface OpenedMaterial {
  material: Material;
  /** The documents, where they are at hand. */
  corpus?: Corpus;
  /** For a graph. */
  pathWriter?: PathWriter;
}

/** A corpus comes from the store as it was searched. A graph is read from its files again. */
export async function openMaterial(
  run: Run,
  discovery: Discovery,
  format: RepairSettings['format'],
): Promise<OpenedMaterial> {
  const { id, settings } = discovery;
  if (settings.graph) {
    const pathWriter = await reopenGraph(run, discovery, format);
    return { material: graphMaterial(pathWriter, dismissedNow(run.store)), pathWriter };
  }
  const corpus = new Corpus(run.store, corpusNote(run.store, id).get()!.corpus);
  const { redraw } = writerKindOf(settings.writer);
  if (!redraw || settings.suite !== undefined) return { material: writtenMaterial(), corpus };
  const form = loadGaps(run.store, id).some(({ miss }) => miss.wording.options) ? 'options' : 'open';
  const index = await DocumentIndex.open(corpus, await openVectors(run, chooseVectors(corpus, id, settings)), run);
  const [again, free] = [await redraw(index.library(), form), await redraw(index.library(), 'open')];
  return {
    material: redrawnMaterial(corpus, { again: new ProbeMaker(again), free: new ProbeMaker(free) }, run),
    corpus,
  };
}

async function reopenGraph(
  run: Run,
  { id, settings }: Discovery,
  format: RepairSettings['format'],
): Promise<PathWriter> {
  const { graph, fingerprint } = await loadGraph(settings.paths, { ...settings, ...run });
  const name = `The graph in ${settings.paths.join(', ')}`;
  run.pinReading(name, fingerprint);
  const facts = loadGaps(run.store, id).flatMap(({ miss }) => pathOf(miss.probe.fact)!);
  for (const triple of facts) edgeStillIn(graph, triple, `a gap of run ${id}`, name);
  const isFree = settings.format === 'open' && format === 'open';
  return pathWriterOf(graph, graphNote(run.store, id).get()!.templates, { isFree });
}
