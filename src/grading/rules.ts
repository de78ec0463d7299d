import type { Fact } from '../record/fact.js';
import type { Grading } from '../record/grade.js';
import { NO_ANSWER, type QuestionType, typeOf } from '../record/question-type.js';
import type { Response } from '../record/response.js';
import { answerIndexOf, optionsOf, type Wording } from '../record/wording.js';
import { argmax } from '../stats/sums.js';
import { FINDINGS, type Meaning } from './free/findings.js';
import { readFree } from './free/read-free.js';
import { readUnanswerable } from './free/unanswerable.js';
import type { Dispute, Grader, Judge, Opinion } from './grader.js';
import { readChoice } from './read-choice.js';
import { visibleText } from './reasoning.js';
import { hedges } from './stance.js';

export const RULES = { name: 'rules', version: '4' };

/** The share of recorded replies whose letter, or whose lack of an answer, is read as their publishers read it. */
const READ_RIGHTLY = 0.99;
const UNREADABLE = {
  unparsed: 'The reply gives no single answer, refuses to, or only repeats the question.',
  truncated: 'The reply was cut off.',
  failed: 'The call failed.',
};
const IN_PARTS: readonly QuestionType[] = ['list', 'how-to', 'two-step'];
const ABSTAINED = 'The reply says that it does not know.';

type Key = Pick<Fact, 'aliases' | 'evidence'> & Partial<Pick<Fact, 'kind'>>;
type Ruling = Grading & { dispute?: Dispute };

/** Grades by rules. A free answer that they cannot settle goes to the judge, if there is one. */
export function rulesGrader(judge?: Judge): Grader {
  return {
    ...RULES,
    async grade(items, watcher) {
      const ruled = items.map(({ question, response }) => applyRules(question.wording, response, question.probe.fact));
      const disputes = judge ? ruled.flatMap(({ dispute }) => dispute ?? []) : [];
      const opinions = disputes.length > 0 ? await judge!(disputes, watcher) : [];
      return ruled.map(({ dispute, ...grading }, index) => {
        const opinion = dispute && opinions.shift();
        return opinion ? withOpinion(grading, opinion, items[index]!.question.wording) : grading;
      });
    },
  };
}

export function applyRules(wording: Wording, response: Response, fact: Key = { aliases: [], evidence: '' }): Ruling {
  const { format, probabilities, text = '', finish = 'stop', error } = response;
  if (error !== undefined) return { outcome: 'failed', confidence: 1 };
  const order = response.order ?? [...optionsOf(wording).keys()];
  const chose = (chosen: number, confidence: number): Grading => ({
    outcome:
      chosen === answerIndexOf(wording) || fact.aliases.includes(optionsOf(wording)[chosen]!) ? 'correct' : 'wrong',
    chosen,
    confidence,
  });
  // A tie goes to the option that was shown first.
  if (probabilities) return chose(order[argmax(order.map((index) => probabilities[index]!))]!, 1);

  const visible = visibleText({ text, finish });
  if ('unreadable' in visible) return withoutAnswer(visible.unreadable);
  const isHedged = hedges(visible.text);
  if (typeOf(fact) === 'unanswerable') return { ...gradeUnanswerable(visible.text, wording), isHedged };
  if (format !== 'letters') return { ...gradeFree(visible.text, wording, fact), isHedged };
  const shown = order.map((index) => optionsOf(wording)[index]!);
  const choice = readChoice({ text, finish }, shown);
  return { ...(typeof choice === 'number' ? chose(order[choice]!, READ_RIGHTLY) : withoutAnswer(choice)), isHedged };
}

function withoutAnswer(outcome: 'abstained' | keyof typeof UNREADABLE): Grading {
  return { outcome, confidence: READ_RIGHTLY, reason: outcome === 'abstained' ? ABSTAINED : UNREADABLE[outcome] };
}

function gradeFree(text: string, wording: Wording, fact: Key): Ruling {
  const { aliases, evidence } = fact;
  const wrong = [...optionsOf(wording).entries()].filter(([index]) => index !== answerIndexOf(wording));
  const accepted = [wording.answer, ...aliases];
  const read = readFree(text, { question: wording.question, accepted, distractors: wrong.map(([, option]) => option) });
  if (typeof read === 'string') return withoutAnswer(read);
  // Half of a name is mostly enough, and half of what has several parts is not.
  const isPart = read.finding === 'halfWords' && IN_PARTS.includes(typeOf(fact));
  const { right, reason, isSettled }: Meaning = FINDINGS[isPart ? 'someItems' : read.finding];
  const { claim, nearest } = read;
  return {
    ...byProbability(right, wording),
    ...(read.distractor !== undefined && { chosen: wrong[read.distractor]![0] }),
    reason,
    dispute: isSettled ? undefined : { wording, accepted, nearest, evidence, claim, right, reason },
  };
}

function gradeUnanswerable(text: string, wording: Wording): Ruling {
  const read = readUnanswerable(text, wording.question);
  if (typeof read === 'string') return withoutAnswer(read);
  const { right, reason, isSettled, claim } = read;
  const dispute = { wording, accepted: [NO_ANSWER], nearest: NO_ANSWER, evidence: '', claim, right, reason };
  return { ...byProbability(right, wording), reason, dispute: isSettled ? undefined : dispute };
}

function byProbability(right: number, wording: Wording): Grading {
  return right > 0.5
    ? { outcome: 'correct', chosen: answerIndexOf(wording), confidence: right }
    : { outcome: 'wrong', confidence: Number((1 - right).toFixed(4)) };
}

/** Leaving a reply ungraded where the judge fails would drop mostly misses, and so lower the error rate. */
function withOpinion({ chosen, ...ruled }: Grading, opinion: Opinion, wording: Wording): Grading {
  if ('failure' in opinion) {
    return {
      ...ruled,
      chosen,
      isJudged: false,
      reason: `${ruled.reason} The judge gave no verdict: ${opinion.failure}`,
    };
  }
  return {
    ...ruled,
    ...byProbability(Number(opinion.right.toFixed(4)), wording),
    reason: opinion.reason,
    isJudged: true,
  };
}
