import type { Random } from '../../stats/random.js';
import type { Article } from './article.js';
import { type Fact, shows } from './facts.js';
import { CLOSED_TYPES } from './lexicon.js';
import { PEOPLE } from './name-types.js';
import { followsThe } from './names.js';
import { numberDistractors } from './number-distractors.js';
import { numberIn } from './numbers.js';
import type { Pools } from './pools.js';
import type { Stem } from './second-stem.js';
import { documentsElsewhere, type Survey } from './survey.js';
import { wordDistractors } from './word-distractors.js';
import { holds, takesAn } from './words.js';

export interface OptionSetting {
  survey: Survey;
  pools: Pools;
  article: Article;
  document: string;
  title: string;
}

/** Three distractors for each of a fact's two stems, or undefined if the corpus has too few fair ones. */
export function distractorsFor(
  fact: Fact,
  second: Stem,
  setting: OptionSetting,
  random: Random,
): [string[], string[]] | undefined {
  const { blank, statement } = fact;
  const shown = [setting.title, statement.before, statement.after, second.before, second.after].join('\n');
  const needsArticle = [statement, second].some(({ before }) => /\b[Aa]n? $/.test(before));
  const fits = (option: string): boolean =>
    (!needsArticle || takesAn(option) === takesAn(blank.text)) && !shows(shown, option);
  const isNumber = blank.kind === 'quantity' || (blank.kind === 'date' && !(blank.type in CLOSED_TYPES));
  return (isNumber ? numbersFor : wordsFor)(fact, fits, setting, random);
}

function numbersFor(
  { blank, statement, sentence }: Fact,
  fits: (option: string) => boolean,
  { survey, article }: OptionSetting,
  random: Random,
): [string[], string[]] | undefined {
  const right = sentence.text.slice(blank.end);
  const unit = blank.kind === 'date' || blank.type === 'form' ? '' : (/^(?:%|[ -]\w+)/.exec(right)?.[0] ?? '');
  // With "born in 1900" in the stem, a death in 1890 is ruled out by anyone.
  const landmarks =
    blank.type === 'year' ? ((statement.before + statement.after).match(/\b(?:1\d|20)\d\d\b/g)?.map(Number) ?? []) : [];
  const isAllowed = (option: string): boolean =>
    option !== blank.text &&
    fits(option) &&
    !holds(article.text, option + unit) &&
    landmarks.every((year) => year < numberIn(option) === year < numberIn(blank.text));
  const base = { right, latestYear: survey.latestYear };
  const first = numberDistractors(blank, { ...base, isAllowed, rankDraws: 1 }, random);
  const isFresh = (option: string): boolean => isAllowed(option) && !first?.includes(option);
  const second = first && numberDistractors(blank, { ...base, isAllowed: isFresh, rankDraws: 6 }, random);
  return second && [first, second];
}

function wordsFor(
  { blank, statement }: Fact,
  fits: (option: string) => boolean,
  { survey, pools, article, document }: OptionSetting,
  random: Random,
): [string[], string[]] | undefined {
  const answer = {
    text: blank.text,
    type: blank.type,
    frequency: documentsElsewhere(survey, blank.text, document),
    takesThe: blank.kind === 'name' && followsThe(statement.before),
  };
  const isAllowed = (option: string): boolean => {
    const mark = PEOPLE.has(blank.type) && !/ [IVX]+\b/.test(option) ? option.split(' ').at(-1)! : option;
    return !holds(article.lowerCaseText, mark.toLowerCase()) && fits(option);
  };
  const found = random.shuffle(wordDistractors(answer, 6, { pools, related: article.related(), isAllowed }, random));
  return found.length === 6 ? [found.slice(0, 3), found.slice(3)] : undefined;
}
