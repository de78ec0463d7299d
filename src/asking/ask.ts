import { gradeResponses } from '../grading/grade.js';
import { groupBy } from '../lists.js';
import { inBatches } from '../models/model.js';
import type { Answer } from '../record/answer.js';
import { type Question, questionKey } from '../record/question.js';
import type { Run } from '../runs/run.js';
import { keepQuestions, loadQuestions, type StoredQuestion, toAnswer } from '../store/questions.js';
import { saveGrade, saveResponse } from '../store/responses.js';
import type { Examiner } from './examiner.js';

export interface AskOptions {
  /** Tries again what has failed before, in place of returning the stored failure. */
  retryFailed?: boolean;
  /** Called with each batch of answers, stored or new. */
  onAnswers?: (answers: Answer[]) => void;
  /** Called with the number of those that have a response, before they are graded. */
  onResponses?: (count: number) => void;
}

/**
 * Stores the questions, asks those that have no response, and grades those that have no grade. Each batch is committed
 * after each of the two steps, so a grader's failure loses no response.
 */
export async function askOnce(
  run: Run,
  examiner: Examiner,
  questions: readonly Question[],
  { retryFailed = false, onAnswers, onResponses }: AskOptions = {},
): Promise<Answer[]> {
  const stored = keepQuestions(run.store, run.id, questions);
  const isOpen = ({ grade }: StoredQuestion): boolean => !grade || (retryFailed && grade.outcome === 'failed');
  const settled = stored.filter((one) => !isOpen(one));
  onResponses?.(settled.length);
  onAnswers?.(settled.map(toAnswer));

  const answer = (some: StoredQuestion[]): Promise<unknown> =>
    inBatches(some, examiner.asker.batchSize, async (batch) => {
      await respond(run, examiner, batch);
      onResponses?.(batch.length);
      await grade(run, examiner, batch);
      onAnswers?.(batch.map(toAnswer));
      return [];
    });
  const open = stored.filter(isOpen);
  await answer(examiner.trial ? await examiner.trial.take(open, answer) : open);
  return stored.map(toAnswer);
}

/**
 * `askOnce` for a list that is chosen beforehand, with progress shown. On a resume the questions that an arm holds
 * stand, whatever would be chosen today, and `chosen` only fills the arm up to its own length.
 */
export function askAll(run: Run, examiner: Examiner, chosen: readonly Question[], phase: string): Promise<Answer[]> {
  const questions = withRecorded(run, chosen);
  // A local judge's turn comes when the subject has answered everything, so each step counts for half.
  let steps = 0;
  const advance = (count: number): void => {
    steps += count;
    run.onProgress({ phase, done: Math.floor(steps / 2), total: questions.length });
  };
  const onAnswers = (answers: Answer[]): void => advance(answers.length);
  return askOnce(run, examiner, questions, { retryFailed: true, onAnswers, onResponses: advance });
}

function withRecorded({ store, id }: Run, chosen: readonly Question[]): Question[] {
  const factKey = ({ probe, turn }: Question): string => `${probe.fact.id}/${turn}`;
  return [...groupBy(chosen, ({ arm }) => arm)].flatMap(([arm, own]) => {
    const recorded = loadQuestions(store, id, { arm }).map(({ question }) => question);
    const [chosenKeys, recordedKeys] = [new Set(own.map(questionKey)), new Set(recorded.map(questionKey))];
    const others = recorded.filter((question) => !chosenKeys.has(questionKey(question)));
    const covered = new Set(others.map(factKey));
    const fresh = own.filter((question) => !recordedKeys.has(questionKey(question)) && !covered.has(factKey(question)));
    const added = new Set(fresh.slice(0, Math.max(0, own.length - recorded.length)));
    return [...own.filter((question) => added.has(question) || recordedKeys.has(questionKey(question))), ...others];
  });
}

async function respond(run: Run, { asker }: Examiner, batch: readonly StoredQuestion[]): Promise<void> {
  const open = batch.filter(({ response }) => !response || response.error !== undefined);
  if (open.length === 0) return;
  const responses = await asker.ask(
    open.map(({ question }) => question),
    run,
  );
  await run.store.sharedTransaction(() => {
    for (const [index, stored] of open.entries()) {
      stored.response = { ...responses[index]!, isRetry: stored.response !== undefined };
      saveResponse(run.store, stored.number, stored.response, stored.response.isRetry);
    }
  });
}

async function grade(run: Run, { graders }: Examiner, batch: readonly StoredQuestion[]): Promise<void> {
  const items = batch.map(({ question, response }) => ({ question, response: response! }));
  const grades = await gradeResponses(graders, items, run);
  await run.store.sharedTransaction(() => {
    for (const [index, stored] of batch.entries()) {
      if (stored.grade) stored.response!.isRetry = true;
      stored.grade = grades[index]!;
      saveGrade(run.store, stored.number, stored.grade);
    }
  });
}
