import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import { openGraders } from '../asking/examiner.js';
import { chooseJudge } from '../asking/judges.js';
import { askingOptions } from '../asking/options.js';
import type { DiscoverSummary } from '../discover/summary.js';
import { InputError } from '../errors.js';
import type { EvaluateSummary } from '../evaluate/summary.js';
import { gradeResponses } from '../grading/grade.js';
import { openBatches } from '../models/batch/record.js';
import { inBatches } from '../models/model.js';
import { modelOptions } from '../models/settings.js';
import { parseOptions } from '../options.js';
import type { Grade } from '../record/grade.js';
import { type RunOptions, settingsIn, storable, summariseRun } from '../runs/job.js';
import { Run } from '../runs/run.js';
import { loadQuestions } from '../store/questions.js';
import { saveGrade } from '../store/responses.js';
import { claimRun, findRun, keepSettings, setStatus } from '../store/runs.js';
import { withStore } from '../store/store.js';
import { jobOf } from './jobs.js';
import { regradeOptions } from './options.js';

export type RegradeOptions = z.input<typeof regradeOptions> & Omit<RunOptions, 'seed'>;

/** The run's own summary, by its new grades. */
export type RegradeSummary = (DiscoverSummary | EvaluateSummary) & {
  /** How many responses were graded, and how many of them have another outcome now. */
  regraded: { responses: number; changed: number };
};

const BATCH_SIZE = 64;

/** Grades a run's stored responses again, with no call to its subject. Earlier grades are kept, and a person's stand. */
export async function regrade(options: RegradeOptions): Promise<RegradeSummary> {
  const { run: name, judge, grader } = parseOptions(regradeOptions, options);
  const { run: _, ...given } = settingsIn(options);
  return withStore(options, async (store) => {
    const { id, kind, seed, status, message, settings: before } = findRun(store, name);
    if (kind !== 'discover' && kind !== 'eval') {
      throw new InputError(`Run ${id} is no run of "discover" or "eval", and only those can be graded again.`);
    }
    // Its calls would be paid for with money that is set aside for the batch.
    if (openBatches(store, id).length > 0) {
      throw new InputError(`Run ${id} waits for a batch. Collect that first, with "lacuna resume ${id}".`);
    }
    const merged = { ...before, ...given };
    const settings = { ...merged, ...parseOptions(modelOptions.extend(askingOptions.shape), merged) };
    claimRun(store, id, before);
    // A script or a function may have been mended since it last judged this run.
    const run = new Run({ id, seed, store, settings, watcher: options, pass: randomUUID() });
    let regraded: RegradeSummary['regraded'];
    try {
      // A resume then grades the rest of the run in the same way.
      const kept = { ...before, ...storable({ ...(judge && { judge }), ...(grader && { grader }) }) };
      regraded = await gradeAgain(run, settings, kept);
    } finally {
      setStatus(store, id, status, message);
      await run.close();
    }
    const summary = summariseRun(jobOf(findRun(store, id)), store, id) as DiscoverSummary | EvaluateSummary;
    return { ...summary, regraded };
  });
}

/**
 * The grades and the settings `kept` are stored together, so that no figure mixes two graders. A hosted judge's calls
 * are cached as they are made.
 */
async function gradeAgain(
  run: Run,
  settings: Parameters<typeof openGraders>[1],
  kept: object,
): Promise<RegradeSummary['regraded']> {
  const stored = loadQuestions(run.store, run.id).filter(({ response }) => response && response.error === undefined);
  const source = chooseJudge(settings)?.source;
  if (
    typeof source === 'string' &&
    source.startsWith('custom:') &&
    stored.some(({ response }) => response!.format === 'open')
  ) {
    throw new InputError(
      `The judge of run ${run.id} was passed by a program. Name one with --judge: a model, local or none.`,
    );
  }
  const graders = await openGraders(run, settings);
  let done = 0;
  const grades = await inBatches(stored, BATCH_SIZE, async (batch) => {
    const items = batch.map(({ question, response }) => ({ question, response: response! }));
    const own = await gradeResponses(graders, items, run);
    done += batch.length;
    run.onProgress({ phase: 'Grading', done, total: stored.length });
    return own;
  });
  run.store.transaction(() => {
    keepSettings(run.store, run.id, kept);
    for (const [index, { number, grade }] of stored.entries()) {
      if (!isSameGrade(grade, grades[index]!)) saveGrade(run.store, number, grades[index]!);
    }
  });
  const changed = stored.filter(({ grade }, index) => !grade?.isByPerson && grade?.outcome !== grades[index]!.outcome);
  return { responses: stored.length, changed: changed.length };
}

function isSameGrade(stored: Grade | undefined, grade: Grade): boolean {
  return isDeepStrictEqual(stored, JSON.parse(JSON.stringify(grade)));
}
