import { mean } from '../../stats/sums.js';
import type { Fact, Setting } from './facts.js';
import { formOf } from './form.js';
import { isNumeric } from './mention.js';
import { numberIn } from './numbers.js';
import { includes, passagesWith } from './postings.js';
import { documentsElsewhere, type Survey } from './survey.js';
import { contentWords, holds, wordCount } from './words.js';

const MAX_COMPARED = 150;

/** Hints at whether a model knows a fact. None looks at the distractors. */
export function featuresOf(
  { blank, statement }: Fact,
  { passage, survey, article: { topic, text: documentText } }: Setting,
): Record<string, number> {
  const stem = statement.before + statement.after;
  const title = topic.aliases[0] ?? '';
  const elsewhere = (text: string): number[] =>
    passagesWith(text, survey.postings).filter((at) => survey.documents[at] !== passage.document);
  const answerPassages = elsewhere(blank.text);
  const titlePassages = elsewhere(title);
  const links = [...new Set(contentWords(stem))].map((word) =>
    association(answerPassages, survey.postings.get(word) ?? [], survey),
  );
  const isNumber = isNumeric(blank);
  const features = {
    [`type:${blank.type.split(/[ ,]/)[0]}`]: 1,
    [`${blank.kind}:frequency`]:
      Math.log1p(isNumber ? answerPassages.length : documentsElsewhere(survey, blank.text, passage.document)) / 3,
    titleMentions: Math.log1p(titlePassages.length) / 3,
    titleRenown: formOf(title).renown / 2,
    titleLink: association(answerPassages, titlePassages, survey),
    strongestLink: Math.max(0, ...links),
    meanLink: 3 * mean(links),
    repeats: Math.log(Math.max(1, documentText.split(blank.text).length - 1)) / 2,
    inOpening: Number(passage.position > 0 && holds(documentText.slice(0, 600), blank.text)),
    position: Math.log1p(passage.position) / 2,
    stemLength: wordCount(stem) / 20,
    wordsAfter: wordCount(statement.after) / 4,
    stemNames: Math.min(6, stem.slice(1).match(/\b\p{Lu}/gu)?.length ?? 0) / 4,
    ...(blank.kind === 'date' && { otherYear: Number(/\b\d{4}\b/.test(stem + title)) }),
    ...(blank.type === 'year' && { yearsAgo: Math.log1p(Math.max(0, survey.latestYear - numberIn(blank.text))) / 4 }),
    ...(blank.kind === 'quantity' && {
      precision: Math.min(4, blank.text.replace(/\D/g, '').replace(/0+$/, '').length) / 3,
    }),
  };
  const rounded = Object.entries(features).map(([name, value]) => [name, Math.round(value * 1000) / 1000]);
  return Object.fromEntries(rounded.filter(([, value]) => value !== 0));
}

/** How much more often than by chance two sets of passages meet: a smoothed pointwise mutual information, from 0. */
function association(a: number[], b: number[], { documents }: Survey): number {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  const compared = short.slice(0, MAX_COMPARED);
  const observed = compared.filter((passage) => includes(long, passage)).length;
  const expected = (compared.length * long.length) / documents.length;
  return Math.max(0, Math.log((observed + 1) / (expected + 1))) / 2;
}
