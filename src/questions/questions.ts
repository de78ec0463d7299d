import { dismissedNow } from '../asking/dismissals.js';
import { InputError } from '../errors.js';
import { checkOutput, inputsIn } from '../files/check-output.js';
import { loadGraph } from '../graph/load.js';
import { checkBatchRun } from '../models/batch/options.js';
import type { Workload } from '../runs/estimate.js';
import { type Job, startRun } from '../runs/job.js';
import type { Run } from '../runs/run.js';
import { Random } from '../stats/random.js';
import { dismissedFacts } from '../store/dismissals.js';
import { withReviews } from '../suite/reviewed.js';
import { factIdOf } from '../suite/row.js';
import { templatesWorkload } from '../writing/graph/written-templates.js';
import { assignmentsFor } from '../writing/sections/assignment.js';
import { sectionWorkloads } from '../writing/sections/cost.js';
import { writerKindOf } from '../writing/writers.js';
import { planAskedCalls, writeAsked } from './asked.js';
import { planDocuments, writeForDocuments } from './documents.js';
import { writeForGraph } from './graph.js';
import { NOTES, notesPathOf } from './notes.js';
import { type QuestionsOptions, type QuestionsSettings, questionsOptions } from './options.js';
import { finishSave } from './save.js';
import { roomIn, SUITE, SuiteFile } from './suite-file.js';
import { type QuestionsSummary, summariseQuestions } from './summary.js';
import { USUAL_YIELD } from './write-rows.js';

const SAMPLE = 200;

export const questionsJob: Job<QuestionsSettings, QuestionsSummary> = {
  kind: 'questions',
  schema: questionsOptions,
  summarise: summariseQuestions,
  async execute(run, settings) {
    const suite = await openSuite(run, settings);
    if (await finishSave(run, suite)) return;
    const write = settings.asked ? writeAsked : settings.graph ? writeForGraph : writeForDocuments;
    await write(run, settings, suite, dismissedNow(run.store));
  },
};

/** Writes a suite of questions on documents or a graph, or brings one up to date. */
export function questions(options: QuestionsOptions): Promise<QuestionsSummary> {
  return startRun(questionsJob, options);
}

/** The calls that the new text is expected to take. */
export async function planQuestions(run: Run, settings: QuestionsSettings): Promise<Workload[]> {
  const suite = await openSuite(run, settings);
  if (settings.asked) return planAskedCalls(run, settings, suite);
  const writer = writerKindOf(settings.writer).model;
  if (settings.graph) {
    const { graph } = await loadGraph(settings.paths, { ...settings, ...run });
    return writer === undefined ? [] : [templatesWorkload(graph, writer)];
  }
  const { corpus, sections } = await planDocuments(run, settings, suite);
  if (writer === undefined) return [];
  const room = roomIn(suite.rows, settings.limit);
  const calls = Math.min(sections.length, Math.max(0, room) / USUAL_YIELD);
  const sample = new Random('plan').sample(sections, SAMPLE).flat();
  const revisions = new Map(sample.flatMap(({ passage, revision }) => (revision ? [[passage.key, revision]] : [])));
  const assignments = assignmentsFor(
    sample.map(({ passage }) => passage),
    corpus,
    revisions,
  );
  return sectionWorkloads(assignments, { writer, reader: settings.checker ?? writer, calls });
}

/** What people have dismissed or corrected goes into the suite, where it outlives the store. */
async function openSuite(run: Run, settings: QuestionsSettings): Promise<SuiteFile> {
  const { out, overwrite } = settings;
  if (settings.asked && settings.graph) throw new InputError('--asked is for documents, not for --graph.');
  checkBatchRun(settings, { '--writer': writerKindOf(settings.writer).model, '--checker': settings.checker });
  const rules = { overwrite, inputs: inputsIn(settings) };
  await checkOutput(out, { ...rules, kind: SUITE });
  await checkOutput(notesPathOf(out), { ...rules, kind: NOTES });
  const suite = await SuiteFile.open(out, { ...settings, signal: run.signal, onNotice: run.onNotice });
  const other = suite.rows.find(
    ({ row }) => row.writer && row.source && (typeof row.source === 'object') !== settings.graph,
  );
  if (other) {
    throw new InputError(
      `${other.place}: this row was written from ${settings.graph ? 'documents' : 'a graph'}. One suite is for documents or for a graph: choose another --out.`,
    );
  }
  const dismissed = new Set(dismissedFacts(run.store));
  for (const { row, changes } of suite.rows) if (dismissed.has(factIdOf(row))) changes.status = 'dismissed';
  suite.finish = withReviews(run.store);
  return suite;
}
