import { findRun } from '../store/runs.js';
import { type HomeOptions, withStore } from '../store/store.js';
import { answerRows, type ExportedAnswer } from './exports/answers.js';

/** Every answer that a run's subject gave. `run` is an id, or `last`. */
export function exportAnswers(options: HomeOptions & { run: string }): Promise<ExportedAnswer[]> {
  return withStore(options, (store) => answerRows(store, findRun(store, options.run).id));
}
