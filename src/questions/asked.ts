import type { Corpus } from '../corpus/corpus.js';
import { normalise } from '../english/naming.js';
import { LimitReached } from '../errors.js';
import { chunk } from '../lists.js';
import { count } from '../print/format.js';
import type { IsDismissed } from '../record/dismissal.js';
import type { Workload } from '../runs/estimate.js';
import type { Run } from '../runs/run.js';
import { keepVersion } from '../store/runs.js';
import { isLive } from '../suite/row.js';
import { titleOf } from '../suite/standing.js';
import { openAnswerer, refuseAmongDocuments } from '../writing/asked/answerer.js';
import { answeringWorkloads } from '../writing/asked/by-model.js';
import { NEEDS_MODEL } from '../writing/asked/by-rules.js';
import { collectQuestions } from '../writing/asked/collect.js';
import { type Answerer, askedProbe, type Found } from '../writing/asked/finding.js';
import { type PassageSearch, passageSearch } from '../writing/asked/passage-search.js';
import { DUPLICATE } from '../writing/sections/rules.js';
import { CALL_FAILED, UNREADABLE_REPLY } from '../writing/sections/section-writer.js';
import { writerKindOf } from '../writing/writers.js';
import { AskedRows, type Pending } from './asked-rows.js';
import { libraryOf, readDocuments } from './documents.js';
import { type Notes, readNotes } from './notes.js';
import type { QuestionsSettings } from './options.js';
import { positionOf, reviseRows } from './revise.js';
import { quotationsFor, toRow } from './rows.js';
import { savePass } from './save.js';
import { type NewRow, roomIn, type SuiteFile } from './suite-file.js';
import { type AskedSummary, countRows, writingNote } from './summary.js';

/** So that a huge log cannot run up a bill unasked. The next run goes on from there. */
const MOST_PAID_A_RUN = 2000;
/** A limit on money or time loses the batch that it ends. */
const AT_ONCE = { unlimited: 64, limited: 4 };
const MOST_LISTED = 1000;

interface Plan {
  corpus: Corpus;
  search: PassageSearch;
  notes: Notes;
  rows: AskedRows;
  pending: Pending[];
  /** How many of them this run looks up at most, and how many rows it may add. */
  most: number;
  room: number;
  summary: AskedSummary;
}

/** The calls that people's questions are expected to take. */
export async function planAskedCalls(run: Run, settings: QuestionsSettings, suite: SuiteFile): Promise<Workload[]> {
  const { pending, most, room, search, summary } = await planAsked(run, settings, suite);
  const writer = writerKindOf(settings.writer).model;
  const questions = pending.slice(0, Math.min(most, room)).map(({ asked }) => asked);
  run.onNotice(
    `People asked ${count(summary.questions, 'question')}. Not looked up yet: ${pending.length}. In this run: ${questions.length}.`,
  );
  return writer === undefined ? [] : answeringWorkloads(questions, search, { writer, reader: settings.checker });
}

/** Adds people's questions to a suite, with their answers. Its other rows stay as they are. */
export async function writeAsked(
  run: Run,
  settings: QuestionsSettings,
  suite: SuiteFile,
  isDismissed: IsDismissed,
): Promise<void> {
  const plan = await planAsked(run, settings, suite);
  const { corpus, search, notes, rows, pending, summary } = plan;
  const library = await libraryOf(corpus, run);
  const answerer = await openAnswerer(run, { ...settings, reader: settings.checker }, { library, search });
  keepVersion(run.store, run.id, 'writer', answerer);

  const added: NewRow[] = [];
  const keep = (one: Pending, finding: Found | string): void => {
    const fresh = typeof finding === 'string' ? finding : rowOf(finding, corpus, answerer, isDismissed);
    summary.waiting--;
    if (fresh === NEEDS_MODEL) summary.needModel++;
    else if (fresh === CALL_FAILED || fresh === UNREADABLE_REPLY) summary.waiting++;
    else if (typeof fresh === 'string') {
      if (!answerer.isByRules) rows.leaveOut(one, fresh);
      if (one.row) summary.known++;
      else leaveOut(summary, one.asked.text, fresh);
    } else {
      const row = rows.admit(one, fresh.row);
      if (row) added.push({ ...fresh, row });
      if (row || one.row) summary[row ? (row.type === 'unanswerable' ? 'unanswerable' : 'answered') : 'known']++;
      else leaveOut(summary, one.asked.text, DUPLICATE);
    }
  };
  const mayBeStopped = (settings.maxUsd ?? settings.maxMinutes) !== undefined;
  const atOnce = run.batches?.isGathering ? MOST_PAID_A_RUN : AT_ONCE[mayBeStopped ? 'limited' : 'unlimited'];
  let stop: LimitReached | undefined;
  try {
    for (const batch of chunk(pending.slice(0, plan.most), atOnce)) {
      while (batch.length > 0 && added.length < plan.room) {
        const done = pending.length - summary.waiting;
        run.onProgress({ phase: "Answering people's questions", done, total: plan.most });
        const some = batch.splice(0, plan.room - added.length);
        const findings = await answerer.answer(some.map(({ asked }) => asked));
        for (const [at, one] of some.entries()) keep(one, findings[at]!);
      }
    }
  } catch (error) {
    const cause = run.signal.reason instanceof LimitReached ? run.signal.reason : error;
    if (!(cause instanceof LimitReached)) throw error;
    stop = cause;
  }

  const writing = {
    ...countRows(suite.rows, added),
    ...{ documents: corpus.documentCount, withoutQuestions: [], rejections: {}, failed: 0, asked: summary },
  };
  const pass = { added, notes: { ...notes, asked: rows.toNotes() }, writing, isComplete: summary.waiting === 0 };
  if (added.length + suite.rows.length > 0) await savePass(run, suite, pass);
  else writingNote(run.store, run.id).set(writing);
  if (stop) throw stop;
}

async function planAsked(run: Run, settings: QuestionsSettings, suite: SuiteFile): Promise<Plan> {
  const { asked: paths = [], limit } = settings;
  const { questions, passedOver } = await collectQuestions(paths, {
    ...settings,
    signal: run.signal,
    onNotice: run.onNotice,
  });
  const notes = suite.rows.length > 0 ? await readNotes(suite.path) : { headings: [], asked: [] };
  const { corpus, files } = await readDocuments(run, settings);
  refuseAmongDocuments(paths, files);
  const search = await passageSearch(corpus, run);

  // The other rows take their places and show where a file has moved. A run without `asked` brings them up to date.
  const texts = new Set(questions.map(({ text }) => normalise(text)));
  const others = suite.rows.filter(({ row }) => !row.asked && !(isLive(row) && texts.has(normalise(row.question))));
  const before = others.map(({ changes }) => ({ ...changes }));
  await reviseRows(suite.rows, corpus, run);
  for (const [at, old] of others.entries()) old.changes = before[at]!;

  const isPaid = writerKindOf(settings.writer).model !== undefined;
  const rows = new AskedRows(suite.rows, notes.asked, search);
  const summary: AskedSummary = {
    ...{ questions: 0, answered: 0, unanswerable: 0, known: 0, needModel: 0, waiting: 0 },
    ...{ leftOut: {}, listed: [], passedOver },
  };
  const pending: Pending[] = [];
  for (const asked of rows.withEarlier(questions)) {
    const state = rows.stateOf(asked);
    summary.questions++;
    if (typeof state === 'string') leaveOut(summary, asked.text, state);
    else if (state === undefined || (state.row && !isPaid)) summary.known++;
    else pending.push(state);
  }
  summary.waiting = pending.length;
  const most = isPaid ? Math.min(MOST_PAID_A_RUN, pending.length) : pending.length;
  const room = Math.max(0, roomIn(suite.rows, limit));
  return { corpus, search, notes, rows, pending, most, room, summary };
}

function rowOf(found: Found, corpus: Corpus, answerer: Answerer, isDismissed: IsDismissed): NewRow | string {
  const { draft, passage } = found;
  const quoted = quotationsFor(draft, passage, corpus.document(passage.document).passages);
  if (typeof quoted === 'string') return quoted;
  const { sentences, ...quotations } = quoted;
  const origin = { ...quotations, source: passage.document, title: titleOf(passage), asked: true as const };
  return {
    row: toRow(askedProbe(found, answerer), origin, isDismissed),
    position: positionOf(corpus, passage, quoted.evidence),
  };
}

function leaveOut({ leftOut, listed }: AskedSummary, question: string, reason: string): void {
  leftOut[reason] = (leftOut[reason] ?? 0) + 1;
  if (listed.length < MOST_LISTED) listed.push({ question, reason });
}
