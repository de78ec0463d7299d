import { Corpus } from '../../corpus/corpus.js';
import type { Passage } from '../../corpus/document.js';
import { DocumentIndex, type Vectors } from '../../corpus/document-index.js';
import { type Ingested, ingest, noticeSkips } from '../../corpus/ingest.js';
import { InputError } from '../../errors.js';
import type { Run } from '../../runs/run.js';
import { keepVersion } from '../../store/runs.js';
import { refuseAmongDocuments } from '../../writing/asked/answerer.js';
import { describeRejections, ProbeMaker } from '../../writing/probe-maker.js';
import { priceModelWriter } from '../../writing/reach.js';
import { formOf, writerKindOf } from '../../writing/writers.js';
import { Pages } from '../causes/pages.js';
import { type DiscoverSettings, wordingsOf } from '../options.js';
import type { Prospects } from '../prospects.js';
import type { Examiners } from '../steps.js';
import type { SearchArms, SearchContext, SearchSpace, Strategy } from '../strategy.js';
import { Where } from '../where/arms.js';
import { byDocumentField } from '../where/fields.js';
import { foldersOn, withRoots } from '../where/folders.js';
import { byFolderOfFiles, type Grouping } from '../where/groupings.js';
import { answerAsked, readAsked } from './asked.js';
import { readEarlier } from './earlier.js';
import { GuidedStrategy } from './guided.js';
import { chooseVectors, openVectors } from './indexed.js';
import { type CorpusRecord, corpusNote } from './record.js';
import { SeaStrategy } from './sea.js';
import { readSearchedSuite } from './suite.js';
import { Supply } from './supply.js';
import { randomStrategy } from './uniform.js';
import { WordIndex } from './word-index.js';

type SpaceOpener = (examiners: Examiners) => Promise<SearchSpace>;
type StrategyMaker = (supply: Supply, context: SearchContext & { prospects: Prospects }) => Strategy;

const RETRIEVED_DOCUMENTS = 5;

/** Reads the corpus, which shows bad input before any model is loaded. What it returns embeds it for a search. */
export async function readCorpus(run: Run, settings: DiscoverSettings): Promise<SpaceOpener> {
  const questions = await readAsked(run, settings);
  const { corpus, groupings } = await corpusOf(run, settings);
  const earlier = await readEarlier(run, corpus, settings.startFrom);
  const openIndex = indexOpener(run, corpus, settings);
  return async ({ subject }) => {
    const { probesPerPassage: most, format } = settings;
    const kind = writerKindOf(settings.writer);
    const counts = { questions: most, wordings: wordingsOf(settings) };
    const writerFor = await kind.open(run, { ...settings, form: formOf(format), counts });
    const { index, record } = await openIndex();
    const writer = writerFor(index.library());
    keepVersion(run.store, run.id, 'writer', writer);
    const peoples = await answerAsked(run, settings, { questions, corpus, library: index.library() });
    const where = await Where.open(run, corpus, record, groupings, { peoples, earlier });
    let maker = new ProbeMaker(writer);
    const strategyFor = await openStrategy(run, settings, {
      index,
      groupings,
      isSystem: subject.isSystem,
      pages: new Pages(corpus, true),
    });
    return {
      size: corpus.passageCount * most,
      begin() {
        maker = new ProbeMaker(writer);
        return armsOf(where, new Supply(corpus, maker, { most, usual: most }, run), settings, strategyFor);
      },
      async close() {
        where.close();
        const { rejections, dropped, reach } = maker;
        const modelWriter = kind.redraw && (await priceModelWriter(index.library(), reach));
        corpusNote(run.store, run.id).set({ ...record, rejections, dropped, reach: { ...reach, modelWriter } });
      },
      retrieve: (queries, count) => retrieve(index, queries, count),
      explainEmptiness: () => noProbes(corpus.passageCount, maker.rejections, kind.advice),
    };
  };
}

/** As `readCorpus`, for a search among the questions of a suite. */
export async function readSuiteSpace(run: Run, settings: DiscoverSettings): Promise<SpaceOpener> {
  const { corpus, source, size, documents, peoples, groupings } = await readSearchedSuite(run, settings);
  const start = { peoples, isSupplied: true, earlier: await readEarlier(run, corpus, settings.startFrom) };
  const openIndex = indexOpener(run, corpus, settings);
  return async ({ subject }) => {
    const { index, vectors, record } = await openIndex();
    const where = await Where.open(run, corpus, record, groupings, start);
    const pages = new Pages(documents ?? corpus, documents !== undefined);
    const strategyFor = await openStrategy(run, settings, { index, groupings, isSystem: subject.isSystem, pages });
    const perPassage = { most: size, usual: size / corpus.passageCount };
    return {
      size,
      begin: () => armsOf(where, new Supply(corpus, source, perPassage, run), settings, strategyFor),
      close: () => where.close(),
      retrieve: async (queries, count) => retrieve(await DocumentIndex.open(documents!, vectors, run), queries, count),
      explainEmptiness: () => new InputError(`${settings.suite} holds no question that is not dismissed.`),
    };
  };
}

function indexOpener(
  run: Run,
  corpus: Corpus,
  settings: DiscoverSettings,
): () => Promise<{ index: DocumentIndex; vectors: Vectors; record: CorpusRecord }> {
  const source = chooseVectors(corpus, run.id, settings);
  if (source.embedder === undefined) refuseTextQueries(settings);
  if (source.imported) run.onNotice('Searching by the vectors that "lacuna index" imported.');
  return async () => {
    const vectors = await openVectors(run, source);
    const index = await DocumentIndex.open(corpus, vectors, run);
    run.pinReading('The index of the corpus', index.fingerprint);
    const { embedder, imported } = vectors;
    const record = { corpus: corpus.fingerprint, embedder: embedder?.fingerprint ?? '', imported, rejections: {} };
    corpusNote(run.store, run.id).set(record);
    return { index, vectors, record };
  };
}

function armsOf(where: Where, supply: Supply, settings: DiscoverSettings, strategyFor: StrategyMaker): SearchArms {
  return where.arms(supply, settings, (context) => strategyFor(supply, context));
}

/** Another release may read the same files otherwise, so its run goes on with the corpus as that release stored it. */
async function corpusOf(run: Run, settings: DiscoverSettings): Promise<{ corpus: Corpus; groupings: Grouping[] }> {
  const stored = corpusNote(run.store, run.id).get();
  if (stored && run.isFromOtherRelease) {
    const corpus = new Corpus(run.store, stored.corpus);
    const again = settings.groupBy && (await ingest(run.store, settings, run));
    const isSame = again?.corpus.fingerprint === stored.corpus;
    return { corpus, groupings: isSame ? groupingsOf(again, settings) : [byFolderOfFiles(corpus)] };
  }
  const ingested = await ingest(run.store, settings, run);
  const { corpus, files, skipped } = ingested;
  const groupings = groupingsOf(ingested, settings);
  refuseAmongDocuments(settings.asked ?? [], files);
  // A run that has stored no corpus has asked nothing.
  if (!run.isFromOtherRelease) {
    run.store.transaction(() => {
      for (const [path, { digest }] of files) run.pin(`The file ${path}`, digest);
      run.pin(`The set of files in ${settings.paths.join(', ')}`, corpus.fingerprint);
    });
  }
  noticeSkips(skipped, run);
  return { corpus, groupings };
}

function groupingsOf(ingested: Ingested, { groupBy }: DiscoverSettings): Grouping[] {
  const fields = [...new Set(groupBy)].map((field) => byDocumentField(field, ingested));
  return [...fields, byFolderOfFiles(ingested.corpus, withRoots(ingested.files))];
}

function refuseTextQueries({ topic, openBook }: DiscoverSettings): void {
  if (topic === undefined && !openBook) return;
  throw new InputError(
    `${openBook ? '--open-book' : '--topic'} looks documents up by a text, which needs the model that made the imported ` +
      'vectors. Run "lacuna index" again, with that model as its --embedder.',
  );
}

async function openStrategy(
  run: Run,
  settings: DiscoverSettings,
  parts: { index: DocumentIndex; pages: Pages; groupings: readonly Grouping[]; isSystem?: boolean },
): Promise<StrategyMaker> {
  const { index, pages, groupings, isSystem = false } = parts;
  if (settings.strategy === 'random') return (supply, { random }) => randomStrategy(supply, random);
  if (settings.strategy === 'sea') return (supply, { random }) => new SeaStrategy(index, supply, random, settings);
  const { pathOf } = groupings.find(({ by }) => by === 'folder')!;
  const foldersOf = (document: string): string[] => foldersOn(pathOf!(document));
  const reading = { index, pages, foldersOf, isSystem, words: await WordIndex.open(pages.corpus, run) };
  return (supply, context) => new GuidedStrategy(reading, supply, context, settings);
}

/** In two levels, as the search does: the nearest documents, then the nearest passages within them. */
async function retrieve(index: DocumentIndex, queries: readonly string[], count: number): Promise<Passage[][]> {
  const retrieved: Passage[][] = [];
  for (const query of await index.embedQueries(queries)) {
    const documents = index.nearestDocuments(query, RETRIEVED_DOCUMENTS);
    const passages = documents.flatMap((number) => index.corpus.document(number).passages);
    retrieved.push(await index.nearestPassages(query, passages, count));
  }
  return retrieved;
}

function noProbes(passages: number, rejections: Record<string, number>, advice: string): InputError {
  const reasons = describeRejections(rejections);
  return new InputError(
    `The corpus yields no probes from its ${passages} passage${passages === 1 ? '' : 's'}` +
      `${reasons === '' ? '' : `. Candidates were dropped for: ${reasons}`}. ${advice}`,
  );
}
