import { isNumeric } from '../../../english/mention.js';
import { numberIn } from '../../../english/numbers.js';
import { lookUp } from '../../../english/wordnet.js';
import { contentWords, yearsIn } from '../../../english/words.js';
import { memoise } from '../../../memo.js';
import { sum } from '../../../stats/sums.js';
import { isYear } from '../clozes.js';
import { usualYearGap } from '../number-distractors.js';
import type { Blanked, Context, Features } from './blanked.js';

const CAPITALISED = /\p{Lu}\p{L}+(?: \p{Lu}\p{L}+)*/gu;

const glossOf = memoise((phrase: string) => {
  const text = lookUp(phrase)
    .senses.map(({ gloss }) => gloss)
    .join(' ');
  return { isListed: text !== '', words: new Set(contentWords(text)), years: yearsIn(text) };
}, 20_000);

/** What WordNet's definitions say of the answer and of the names beside it. What a dictionary tells, most models know. */
export function glossHints({ blank, statement }: Blanked, { article, survey }: Context): Features {
  const title = article.topic.aliases[0] ?? '';
  const shown = `${title}. ${statement.before}… ${statement.after}`;
  const names = [...new Set([title, ...(shown.match(CAPITALISED) ?? [])])];
  const glosses = names.map(glossOf);
  const hints = {
    listedNames: Math.log1p(glosses.filter(({ isListed }, at) => isListed && !title.includes(names[at]!)).length),
  };

  if (isYear(blank)) {
    const year = numberIn(blank.text);
    const distance = Math.min(...glosses.flatMap(({ years }) => years.map((other) => Math.abs(other - year))));
    const gaps = distance / usualYearGap(survey.latestYear - year);
    return { ...hints, glossedPeriod: Number(gaps <= 1) + Number(gaps <= 3) };
  }
  if (isNumeric(blank)) return hints;

  const own = glossOf(blank.text);
  const rarity = (word: string): number =>
    Math.max(0, Math.log(survey.documents.length / (5 + (survey.postings.get(word)?.length ?? 0))));
  const shared = [...new Set(contentWords(shown))].filter((word) => own.words.has(word));
  return { ...hints, answerListed: Number(own.isListed), glossInStem: Math.min(2, sum(shared.map(rarity)) / 5) };
}
