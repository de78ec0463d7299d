import { groupBy } from '../lists.js';
import { Ledger, type RunUsage } from '../models/usage.js';
import { QUESTION_TYPES, type QuestionType } from '../record/question-type.js';
import { defineNote } from '../store/notes.js';
import type { RunStatus, StoredRun } from '../store/runs.js';
import type { Store } from '../store/store.js';
import { isLive } from '../suite/row.js';
import type { Reach } from '../writing/reach.js';
import type { QuestionsSettings } from './options.js';
import { currentRow, type NewRow, type OldRow } from './suite-file.js';

export interface Unasked {
  /** A document's id, or the path of a file that was not read. */
  source: string;
  reason: string;
}

/** What has become of the questions that people asked. */
export interface AskedSummary {
  /** The different questions. The five counts below and those of `leftOut` add up to it. */
  questions: number;
  /** The rows that this run added, with an answer and with none. */
  answered: number;
  unanswerable: number;
  /** Those that the suite had. */
  known: number;
  /** Those that the free writer could not answer. */
  needModel: number;
  /** Those that a limit or a failed call has left for the next run. */
  waiting: number;
  /** How many got no row, by reason, and up to 1,000 of them. */
  leftOut: Record<string, number>;
  listed: { question: string; reason: string }[];
  /** The lines and turns that were no new question, by reason. */
  passedOver: Record<string, number>;
}

interface RowCounts {
  /** The rows that are asked: those that this run added, and those that it kept. */
  questions: number;
  added: number;
  kept: number;
  /** The rows that are marked so, by this run or an earlier one. */
  outdated: number;
  dismissed: number;
  byType: Partial<Record<QuestionType, number>>;
}

export interface Writing extends RowCounts {
  /** Unset for a graph. */
  documents?: number;
  reach?: Reach;
  withoutQuestions: Unasked[];
  /** How many candidates the writer has dropped, by reason. */
  rejections: Record<string, number>;
  /** The passages for which the writer's call failed or was cut off. The next run asks for them again. */
  failed: number;
  /** Set by `asked`. */
  asked?: AskedSummary;
}

/** The counts are 0 until the suite has been written. */
export interface QuestionsSummary extends Writing {
  kind: 'questions';
  run: string;
  status: RunStatus;
  /** Why the run ended early, if it did. */
  message: string | null;
  /** The suite's path. */
  out: string;
  writer: string;
  usage: RunUsage;
}

export const writingNote = defineNote<Writing>('writing');

export function countRows(old: readonly OldRow[], fresh: readonly NewRow[]): RowCounts {
  const [before, added] = [old.map(currentRow), fresh.map(({ row }) => row)];
  const byStatus = groupBy([...before, ...added], ({ status }) => status);
  const byType = groupBy(byStatus.get(undefined) ?? [], ({ type }) => type);
  return {
    questions: byStatus.get(undefined)?.length ?? 0,
    added: added.filter(isLive).length,
    kept: before.filter(isLive).length,
    outdated: byStatus.get('outdated')?.length ?? 0,
    dismissed: byStatus.get('dismissed')?.length ?? 0,
    byType: Object.fromEntries(
      QUESTION_TYPES.flatMap((type) => (byType.has(type) ? [[type, byType.get(type)!.length]] : [])),
    ),
  };
}

export function summariseQuestions(store: Store, run: StoredRun<QuestionsSettings>): QuestionsSummary {
  const { id, status, message, settings } = run;
  return {
    ...{ kind: 'questions', run: id, status, message, out: settings.out, writer: String(settings.writer) },
    ...(writingNote(store, id).get() ?? { ...countRows([], []), withoutQuestions: [], rejections: {}, failed: 0 }),
    usage: new Ledger(store, id).total(),
  };
}
