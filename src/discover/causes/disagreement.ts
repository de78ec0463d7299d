import { bareQuestion } from '../../asking/formats/open.js';
import { isAmong } from '../../grading/free/reading.js';
import { isSame, type Term, TURNING, termsOf } from '../../grading/free/terms.js';
import { memoise } from '../../memo.js';
import type { Answer } from '../../record/answer.js';
import { typeOf } from '../../record/question-type.js';
import { contradicts } from '../../suite/conflicts.js';
import { stemOf, stemsOf } from './wording.js';

/** A sentence that answers a question. */
export interface Statement {
  sentence: string;
  question: string;
  terms: Term[];
  answer: Term[];
  /** What a sentence on the same case says as well: its names, other values and denials, and the question's words. */
  fixed: Term[];
}

/** How two sentences that are nearly one differ. */
export interface Disagreement {
  /** The two values, as they are written. */
  own: string;
  other: string;
  /** Whether those are numbers, dates or times. Otherwise they are names or other words. */
  isNumeric: boolean;
  /** Whether the sentences differ in nothing else that has a meaning. */
  isExact: boolean;
  /** How many words of meaning they share. */
  shared: number;
}

/** The most words of meaning, as a share of the shared ones, in which the sentences may differ beside the value. */
const MAX_REWORDED = 0.4;
const MAX_VALUE_TERMS = 4;

export const tellingTerms = memoise((text: string): Term[] => termsOf(text).filter(({ isFiller }) => !isFiller), 5000);

export function statementOf(sentence: string, { probe: { fact }, wording }: Answer): Statement {
  const [terms, question] = [tellingTerms(sentence), bareQuestion(wording, fact)];
  // A yes or a no turns on a value that its question states.
  const answer =
    typeOf(fact) === 'yes-no'
      ? tellingTerms(wording.question).filter(({ value }) => value)
      : tellingTerms([fact.answer, ...fact.aliases].join('; '));
  const asked = stemsOf(question);
  const fixed = terms.filter(
    (term) => !isAmong(term, answer) && (setsCase(term, terms) || asked.has(stemOf(term.text))),
  );
  return { sentence, question, terms, answer, fixed };
}

/** Undefined unless `other` is nearly the statement, with something else of the same sort where that has its answer. */
export function disagreementOf(
  { sentence, terms: ours, answer, fixed }: Statement,
  other: string,
): Disagreement | undefined {
  const theirs = tellingTerms(other);
  const [removed, added] = [without(ours, theirs), without(theirs, ours)];
  const lost = removed.filter((term) => isAmong(term, answer));
  if (lost.length === 0 || lost.length > MAX_VALUE_TERMS) return undefined;

  const isNumeric = lost.some(({ value }) => value);
  const found = isNumeric
    ? added.filter((term) => lost.some((one) => contradicts(one, term)))
    : inPlaceOf(lost, ours, theirs, added);
  if (found.length === 0 || found.length > MAX_VALUE_TERMS) return undefined;
  const theirRest = added.filter((term) => !found.includes(term));
  const reworded = removed.length - lost.length + theirRest.length;
  const shared = ours.length - removed.length;
  const isOtherCase = removed.some((term) => fixed.includes(term)) || theirRest.some((term) => setsCase(term, theirs));
  // Among other words, only a name or a value can be seen to have taken another's place.
  const isMarked = isNumeric || [...lost, ...found].every(({ isCapital }) => isCapital);
  if (isOtherCase || reworded > (isMarked ? MAX_REWORDED * shared : 0)) return undefined;
  return { own: written(lost, sentence), other: written(found, other), isNumeric, isExact: reworded === 0, shared };
}

/** Another name, number or denial makes a sentence a statement about something else. */
function setsCase(term: Term, sentence: readonly Term[]): boolean {
  return term.value !== undefined || TURNING.has(term.text) || (term.isCapital && term !== sentence[0]);
}

/** Each of `others` cancels one term. */
function without(terms: readonly Term[], others: readonly Term[]): Term[] {
  const left = [...others];
  return terms.filter((term) => {
    const at = left.findIndex((other) => isSame(term, other));
    if (at >= 0) left.splice(at, 1);
    return at < 0;
  });
}

/** The added words that follow as many shared ones as the lost words do. */
function inPlaceOf(lost: Term[], ours: Term[], theirs: Term[], added: Term[]): Term[] {
  const place = ours.slice(0, ours.indexOf(lost[0]!)).filter((term) => isAmong(term, theirs)).length;
  const placeOf = (term: Term): number =>
    theirs.slice(0, theirs.indexOf(term)).filter((one) => !added.includes(one)).length;
  return added.filter((term) => !term.value && placeOf(term) === place);
}

/** The stretch of the sentence from the first of these terms to the last. */
function written(terms: readonly Term[], sentence: string): string {
  const words = sentence.split(/\s+/);
  const has = (word: string, { text }: Term): boolean => termsOf(word).some((term) => term.text === text);
  const from = words.findIndex((word) => has(word, terms[0]!));
  const to = words.findIndex((word, at) => at >= from && has(word, terms.at(-1)!));
  if (from < 0 || to < 0 || words.length === 1) return terms.map(({ text }) => text).join(' ');
  return words
    .slice(from, to + 1)
    .join(' ')
    .replace(/^[("“]+|[.,;:!?)"”]+$/g, '');
}
