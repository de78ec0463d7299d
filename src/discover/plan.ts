import type { Askable } from '../asking/asker.js';
import { askerSettings } from '../asking/examiner.js';
import { paidJudge } from '../asking/judges.js';
import { sampleForJudge } from '../asking/model-judge.js';
import { askingWorkload } from '../asking/workload.js';
import type { Corpus } from '../corpus/corpus.js';
import type { Passage } from '../corpus/document.js';
import { ingest } from '../corpus/ingest.js';
import { documentText } from '../corpus/vectors.js';
import { loadGraph } from '../graph/load.js';
import { isLocal, type ModelSource } from '../models/source.js';
import { meanSize, type Workload } from '../runs/estimate.js';
import type { Run } from '../runs/run.js';
import { Random } from '../stats/random.js';
import { templatesWorkload } from '../writing/graph/written-templates.js';
import { writingRequest } from '../writing/model/prompt.js';
import { assignmentsFor } from '../writing/sections/assignment.js';
import { sectionWorkloads } from '../writing/sections/cost.js';
import { writerKindOf } from '../writing/writers.js';
import { checkHeadStart, planAsked } from './corpus/asked.js';
import { chooseVectors } from './corpus/indexed.js';
import { candidatesOf } from './corpus/options.js';
import { readSearchedSuite } from './corpus/suite.js';
import { type IndexSettings, indexEmbedderOf, isImported } from './index-corpus.js';
import { checkerOf, checkSources, type DiscoverSettings, embedderOf, searchWordingsOf, wordingsOf } from './options.js';

const SAMPLE = 50;
/** What is assumed of a search that has not been made: the share of probes that are missed, */
const MISS_SHARE = 0.3;
/** the share of the budget that ends as gaps, */
const GAP_SHARE = 0.2;
/** the share of a writer's questions that are accepted, */
const ACCEPTED_SHARE = 0.6;
/** and the tokens that it writes for a question, and for each further wording. */
const WRITTEN_TOKENS = { question: 90, wording: 20 };
/** Stands for the probes, which are not written yet. */
const USUAL_WORDING = {
  question: 'Harwick Library: In the spring of that year, the reading room was moved to the building on ____.',
  options: ['Orchard Street', 'Mill Lane', 'Station Road', 'Market Square'],
  answer: 'Orchard Street',
};

interface Outlook {
  /** About how many probes there could be. */
  probes: number;
  /** Some of the texts that retrieval would show. */
  texts: string[];
  workloads: Workload[];
}

/** The calls that a search is expected to make. */
export async function planDiscovery(run: Run, settings: DiscoverSettings): Promise<Workload[]> {
  checkSources(settings);
  checkHeadStart(settings);
  const { probes, texts, workloads } = await (settings.suite ? planSuite : settings.graph ? planGraph : planCorpus)(
    run,
    settings,
  );
  const calls = Math.min(settings.budget, probes * (1 + wordingsOf(settings)));
  const gaps = settings.confirm ? calls * GAP_SHARE : 0;
  const usual: Askable = { probe: { fact: { kind: 'usual' } }, wording: USUAL_WORDING };
  const subject = { role: 'subject', source: settings.model, style: await askerSettings(run, settings) };
  const asking = [askingWorkload({ ...subject, calls, sample: [usual] }, settings)];

  const checker = checkerOf(settings);
  if (checker !== undefined) {
    const sample = [{ ...usual, reading: USUAL_WORDING.question }];
    asking.push(askingWorkload({ role: 'checker', source: checker, calls: gaps, sample }, settings));
  }
  const judge = settings.format === 'open' ? paidJudge(settings) : undefined;
  if (judge) asking.push(askingWorkload({ ...judge, calls: calls / 2, sample: [sampleForJudge(usual)] }, settings));
  if (settings.openBook && texts.length > 0) {
    const sample = texts.map((text) => ({ ...usual, reading: text.repeat(settings.openBookPassages) }));
    asking.push(askingWorkload({ ...subject, calls: gaps, sample }, settings));
  }
  return [...(await Promise.all(asking)), ...workloads];
}

export async function planIndex(run: Run, settings: IndexSettings): Promise<Workload[]> {
  const { corpus } = await ingest(run.store, settings, run);
  return isImported(settings) ? [] : [embeddingWorkload(corpus, indexEmbedderOf(settings)!)];
}

function embeddingWorkload(corpus: Corpus, source: ModelSource): Workload {
  const size = meanSize(corpus.documents([...Array(SAMPLE).keys()]).map(documentText));
  return { role: 'embedder', source, calls: corpus.documentCount, size, replyTokens: 0 };
}

async function planCorpus(run: Run, settings: DiscoverSettings): Promise<Outlook> {
  const { corpus } = await ingest(run.store, settings, run);
  const { probesPerPassage: questions, budget } = settings;
  const writer = writerKindOf(settings.writer).model;
  const passages: Passage[] = [];
  for (const passage of corpus.shuffled(new Random(run.seed))) if (passages.push(passage) === SAMPLE) break;

  const { embedder, imported } = chooseVectors(corpus, run.id, settings);
  const workloads = imported ? [] : [embeddingWorkload(corpus, embedder!)];
  if (writer !== undefined) {
    const order = { questions, wordings: wordingsOf(settings) };
    const costOf = (asked: number): number =>
      asked + (settings.confirm ? MISS_SHARE * (order.wordings - asked + 1) : 0);
    const baseline = Math.min(budget / costOf(1), budget * settings.baselineShare);
    const searched = (budget - baseline * costOf(1)) / costOf(searchWordingsOf(settings));
    const probes =
      baseline + searched * (settings.strategy === 'guided' ? candidatesOf(settings, { isFree: false, corpus }) : 1);
    const calls = Math.min(corpus.passageCount, probes / (questions * ACCEPTED_SHARE));
    if (settings.format === 'open') {
      const sample = passages.flatMap((passage) => assignmentsFor([passage], corpus));
      workloads.unshift(...sectionWorkloads(sample, { writer, reader: writer, calls }));
    } else {
      const size = meanSize(passages.map((passage) => writingRequest(passage, order, 0, isLocal(writer))));
      const replyTokens = questions * (WRITTEN_TOKENS.question + order.wordings * WRITTEN_TOKENS.wording);
      workloads.unshift({ role: 'writer', source: writer, calls, size, replyTokens });
    }
  }
  workloads.push(...(await planAsked(run, settings, corpus)));
  return { probes: corpus.passageCount * questions, texts: passages.map(({ text }) => text), workloads };
}

async function planGraph(run: Run, settings: DiscoverSettings): Promise<Outlook> {
  const { graph } = await loadGraph(settings.paths, { ...settings, ...run });
  const source = writerKindOf(settings.writer).model;
  return {
    probes: graph.edgeCount,
    texts: [],
    workloads: source === undefined ? [] : [templatesWorkload(graph, source)],
  };
}

async function planSuite(run: Run, settings: DiscoverSettings): Promise<Outlook> {
  const { corpus, size, documents = corpus } = await readSearchedSuite(run, settings);
  const workloads = [embeddingWorkload(corpus, embedderOf(settings))];
  return { probes: size, texts: [...documents.spread(SAMPLE)].map(({ text }) => text), workloads };
}
