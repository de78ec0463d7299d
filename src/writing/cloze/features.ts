import { formOf } from '../../english/form.js';
import { isNumeric } from '../../english/mention.js';
import { numberIn } from '../../english/numbers.js';
import { contentWords, holds, wordCount, yearsIn } from '../../english/words.js';
import { mean, sum } from '../../stats/sums.js';
import type { Blanked, Context, Features } from './hints/blanked.js';
import { glossHints } from './hints/glosses.js';
import { nearbyHints } from './hints/nearby.js';
import { includes, passagesWith } from './postings.js';
import { documentsElsewhere, type Survey } from './survey.js';

const MAX_COMPARED = 150;
const OPENING_LENGTH = 600;
/** Years this near the answer speak of the same time. */
const ERA = [-2, -1, 0, 1, 2];
const RATIO = /\b(?:per|every|average|median|mean|rate|density|speed|temperature|years|aged?)\b|°/;

/** The hints that rise with how well known a fact is, or with how easily it is guessed. */
const EASE = [
  'answerMentions',
  'answerListed',
  'answerNearby',
  'titleRenown',
  'titleWordMentions',
  'titleNearby',
  'listedNames',
  'glossInStem',
  'glossedPeriod',
  'usualPeriod',
  'age',
  'meanLink',
  'strongestLink',
  'repeats',
  'earliness',
  'stemLength',
];

/**
 * Hints at whether a model knows a fact, scaled to be of the order of 1. None looks at the distractors. A search learns
 * the one weight of their sum from a few dozen answers, and then corrects it hint by hint, for each kind of probe.
 */
export function featuresOf(fact: Blanked, setting: Context): Features {
  const { kind, type } = fact.blank;
  const hints: Features = {
    ...mentionsElsewhere(fact, setting),
    ...nearbyHints(fact, setting),
    ...glossHints(fact, setting),
    ...placeOf(fact, setting),
    ...(kind === 'quantity' && amountOf(fact)),
    ...(type === 'year' && timeOf(fact, setting)),
  };
  const entries: [string, number][] = [
    [`type:${type.split(' ')[0]}`, 1],
    ['ease', sum(EASE.map((name) => hints[name] ?? 0)) / 2],
    ...Object.entries(hints).map(([name, value]): [string, number] => [`${kind}:${name}`, value / 2]),
  ];
  return Object.fromEntries(
    entries.filter(([, value]) => value !== 0).map(([name, value]) => [name, Number(value.toFixed(3))]),
  );
}

/** What other documents say of the answer and the title, alone and together. */
function mentionsElsewhere({ blank, statement }: Blanked, { passage, survey, article }: Context): Features {
  const elsewhere = (text: string): number[] =>
    passagesWith(text, survey.postings).filter((at) => survey.documents[at] !== passage.document);
  const title = article.topic.aliases[0] ?? '';
  const spellings = blank.type === 'year' ? ERA.map((offset) => String(numberIn(blank.text) + offset)) : [blank.text];
  const answerPassages = [...new Set(spellings.flatMap(elsewhere))].sort((a, b) => a - b);
  const titlePassages = elsewhere(title);
  const links = [...new Set(contentWords(statement.before + statement.after))].map((word) =>
    association(answerPassages, survey.postings.get(word) ?? [], survey),
  );
  return {
    answerMentions: isNumeric(blank) ? 0 : Math.log1p(documentsElsewhere(survey, blank.text, passage.document)) / 3,
    titleMentions: Math.log1p(titlePassages.length) / 3,
    titleWordMentions: mean(contentWords(title).map((word) => Math.log1p(elsewhere(word).length))) / 3,
    titleRenown: formOf(title).renown / 2,
    titleLink: 2 * association(answerPassages, titlePassages, survey),
    strongestLink: 2 * Math.max(0, ...links),
    meanLink: 6 * mean(links),
  };
}

/** How central the fact is to its document, and how much its statement says. */
function placeOf({ blank, statement }: Blanked, { passage, article }: Context): Features {
  const stem = statement.before + statement.after;
  return {
    repeats: Math.log(Math.max(1, article.text.split(blank.text).length - 1)) / 2,
    inOpening: Number(holds(article.text.slice(0, OPENING_LENGTH), blank.text)),
    earliness: -Math.log1p(passage.position) / 2,
    stemLength: wordCount(stem) / 15,
    wordsAfter: wordCount(statement.after) / 4,
    stemNames: Math.min(6, stem.slice(1).match(/\b\p{Lu}/gu)?.length ?? 0) / 4,
  };
}

/** A model that knows only the period can place a year near one in the stem, or in the middle of the document's. */
function timeOf({ blank, statement }: Blanked, { survey, article, title }: Context): Features {
  const year = numberIn(blank.text);
  const age = Math.max(1, survey.latestYear - year);
  const isNear = (other: number): boolean => Math.abs(other - year) <= Math.sqrt(age);
  const shown = yearsIn(`${title} ${statement.before} ${statement.after}`);
  return {
    age: Math.log(age) / 3,
    nearShownYear: Number(shown.some(isNear)),
    typicalOfDocument: 2 * mean(yearsIn(article.text).map((other) => Number(isNear(other)))),
  };
}

/** Small counts and round figures are quoted, and remembered, more often than exact ones. A ratio can be guessed. */
function amountOf({ blank, statement }: Blanked): Features {
  return {
    isSpelled: Number(!/\d/.test(blank.text)),
    precision: Math.min(4, blank.text.replace(/\D/g, '').replace(/0+$/, '').length) / 3,
    isDefinite: Number(/\b(?:the|all|its|his|her) $/.test(statement.before)),
    isRatio: 2 * Number(RATIO.test(statement.before + statement.after)),
    besideOthers: Number(/\d/.test(statement.before + statement.after)),
  };
}

/** How much more often than by chance two sets of passages meet: a smoothed pointwise mutual information, from 0. */
function association(a: number[], b: number[], { documents }: Survey): number {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  const compared = short.slice(0, MAX_COMPARED);
  const observed = compared.filter((passage) => includes(long, passage)).length;
  const expected = (compared.length * long.length) / documents.length;
  return Math.max(0, Math.log((observed + 1) / (expected + 1))) / 2;
}
