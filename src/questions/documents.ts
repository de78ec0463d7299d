import type { Corpus } from '../corpus/corpus.js';
import type { Library, Skipped } from '../corpus/document.js';
import { DocumentIndex } from '../corpus/document-index.js';
import { type Ingested, ingest } from '../corpus/ingest.js';
import { InputError } from '../errors.js';
import { groupBy } from '../lists.js';
import { lexicalEmbedder } from '../models/lexical.js';
import { withCapability } from '../models/model.js';
import type { IsDismissed } from '../record/dismissal.js';
import type { Run } from '../runs/run.js';
import { keepVersion } from '../store/runs.js';
import { isLive } from '../suite/row.js';
import { describeRejections } from '../writing/probe-maker.js';
import { priceModelWriter } from '../writing/reach.js';
import { writerKindOf } from '../writing/writers.js';
import { type HeadingNote, type Notes, notesPathOf, readNotes } from './notes.js';
import type { QuestionsSettings } from './options.js';
import type { Reader, Reading } from './reading.js';
import { planReading, reviseRows, type Task } from './revise.js';
import { savePass } from './save.js';
import { currentRow, type OldRow, type SuiteFile } from './suite-file.js';
import { countRows, type Unasked } from './summary.js';
import { writeRows } from './write-rows.js';

/** All passages and all rows are in memory at once. */
const MOST_PASSAGES = 500_000;

export interface Plan {
  corpus: Corpus;
  skipped: Skipped[];
  reader: Reader;
  notes: Notes;
  readings: Reading[];
  sections: Task[][];
}

export async function readDocuments(run: Run, settings: QuestionsSettings): Promise<Ingested> {
  const ingested = await ingest(run.store, settings, run);
  const { passageCount } = ingested.corpus;
  if (passageCount > MOST_PASSAGES) {
    const [size, most] = [passageCount, MOST_PASSAGES].map((count) => count.toLocaleString('en'));
    throw new InputError(`The documents have ${size} passages, and a suite is for ${most} at most. Name fewer files.`);
  }
  return ingested;
}

export async function libraryOf(corpus: Corpus, run: Run): Promise<Library> {
  const embedder = withCapability(lexicalEmbedder, 'embed', 'the embedder');
  return (await DocumentIndex.open(corpus, { embedder }, run)).library();
}

/** Reads the documents, checks the suite's rows against them, and finds the text that is new. */
export async function planDocuments(run: Run, settings: QuestionsSettings, { rows }: SuiteFile): Promise<Plan> {
  const { out, writer } = settings;
  const notes = rows.length > 0 ? await readNotes(out) : { headings: [], asked: [] };
  const { corpus, skipped } = await readDocuments(run, settings);
  const isFree = typeof writer === 'string' ? !writerKindOf(writer).model : 'isFree' in writer && writer.isFree;
  const reader = isFree ? 'byRules' : 'byModel';
  const planned = await planReading(
    { corpus, reader, notes: notes.headings },
    rows,
    await reviseRows(rows, corpus, run),
    run,
  );
  const others = skipped.filter(({ path }) => path !== out && path !== notesPathOf(out));
  return { corpus, skipped: others, reader, notes, ...planned };
}

export async function writeForDocuments(
  run: Run,
  settings: QuestionsSettings,
  suite: SuiteFile,
  isDismissed: IsDismissed,
): Promise<void> {
  const plan = await planDocuments(run, settings, suite);
  const { corpus, reader } = plan;
  const kind = writerKindOf(settings.writer);
  const writerFor = await kind.open(run, { ...settings, form: 'open', reader: settings.checker });
  const library = await libraryOf(corpus, run);
  const writer = writerFor(library);
  keepVersion(run.store, run.id, 'writer', writer);

  const mayBeStopped = (settings.maxUsd ?? settings.maxMinutes) !== undefined;
  const parts = { run, corpus, writer, reader, rows: suite.rows, isDismissed, limit: settings.limit, mayBeStopped };
  const { added, failed, stop } = await writeRows(parts, plan.sections);
  const notes = plan.readings.flatMap((reading) => reading.toNotes());
  if (added.length + suite.rows.length === 0) throw stop ?? noQuestions(notes, kind.advice);
  const headings = [...notes, ...notesOfGoneSources(plan.notes.headings, notes, suite.rows)];

  const live = [...suite.rows.map((old) => ({ ...old, row: currentRow(old) })), ...added].filter(({ row }) =>
    isLive(row),
  );
  const reached = new Set(live.flatMap(({ position }) => position?.slice(0, 2).join() ?? [])).size;
  const passages = plan.readings.flatMap((reading) => reading.passages).filter((one) => !corpus.isRepeat(one)).length;
  const reach = { passages, reached };
  const isLeftToRules = reader === 'byRules' && settings.limit === undefined && !notes.some(({ byModel }) => byModel);
  const writing = {
    ...countRows(suite.rows, added),
    documents: corpus.documentCount,
    reach: { ...reach, modelWriter: isLeftToRules ? await priceModelWriter(library, reach) : undefined },
    withoutQuestions: withoutQuestions(plan, new Set(live.map(({ row }) => row.source)), suite.rows, settings),
    rejections: reasonsIn(notes),
    failed,
  };
  await savePass(run, suite, { added, notes: { ...plan.notes, headings }, writing, isComplete: !stop && failed === 0 });
  if (stop) throw stop;
}

/** A document that comes back, as when a run named too few folders, is not paid for again. */
function notesOfGoneSources(before: HeadingNote[], now: HeadingNote[], rows: readonly OldRow[]): HeadingNote[] {
  const [present, named] = [
    new Set(now.map(({ source }) => source)),
    new Set(rows.map((old) => currentRow(old).source)),
  ];
  return before.filter(({ source }) => !present.has(source) && named.has(source));
}

function withoutQuestions(
  { corpus, readings, skipped, reader }: Plan,
  asked: ReadonlySet<unknown>,
  rows: readonly OldRow[],
  { limit }: QuestionsSettings,
): Unasked[] {
  const dismissed = groupBy(
    rows.map(currentRow).filter(({ status }) => status === 'dismissed'),
    (row) => row.source,
  );
  const reasonOf = (reading: Reading): string => {
    const fresh = reading.passages.filter((passage) => !corpus.isRepeat(passage));
    if (fresh.length === 0) return `its text stands in ${corpus.passage(reading.passages[0]!.key)!.document} too`;
    if (dismissed.has(fresh[0]!.document)) return 'its questions are dismissed';
    if (fresh.some((passage) => reading.newSentences(passage, reader).length > 0)) {
      return limit === undefined ? 'the writer has not read all of it yet' : '--limit left no room for it';
    }
    const [commonest] = Object.entries(reasonsIn(reading.toNotes())).sort(([, a], [, b]) => b - a);
    return commonest?.[0] ?? 'nothing in it could be asked, or its rows were deleted';
  };
  const unasked = readings.filter(({ passages }) => !asked.has(passages[0]!.document));
  return [
    ...unasked.map((reading) => ({ source: reading.passages[0]!.document, reason: reasonOf(reading) })),
    ...skipped.map(({ path, reason }) => ({ source: path, reason })),
  ];
}

function reasonsIn(notes: readonly HeadingNote[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const { reasons = {} } of notes) {
    for (const [reason, count] of Object.entries(reasons)) counts[reason] = (counts[reason] ?? 0) + count;
  }
  return counts;
}

function noQuestions(notes: readonly HeadingNote[], advice: string): InputError {
  const reasons = describeRejections(reasonsIn(notes));
  return new InputError(
    `The documents yield no question${reasons && `. Candidates were dropped for: ${reasons}`}. ${advice}`,
  );
}
