import type { Passage } from '../../corpus/document.js';
import type { Article } from './article.js';
import { typeInCorpus } from './corpus-types.js';
import { cutAround, type Statement } from './cut.js';
import { formOf } from './form.js';
import type { Mention } from './mention.js';
import { cueOf, PEOPLE, typeOfName } from './name-types.js';
import { findNames, type Name, opensSentence } from './names.js';
import { findNumbers } from './numbers.js';
import { whyAmbiguous } from './one-answer.js';
import type { Pools } from './pools.js';
import { givenNamesOf } from './resolve.js';
import type { Sentence } from './sentences.js';
import { whyDependent } from './stand-alone.js';
import type { Survey } from './survey.js';
import { findTerms } from './terms.js';
import { contentWords, holds, rootOf, rootsOf } from './words.js';

/** A statement that stands alone, and the one thing that fills its blank. */
export interface Fact {
  blank: Mention;
  statement: Statement;
  sentence: Sentence;
}

/** All that is known around one passage. */
export interface Setting {
  survey: Survey;
  pools: Pools;
  article: Article;
  passage: Passage;
  /** As it is shown above the statement. */
  title: string;
}

/** For each thing that could be blanked in a sentence, its fact or the reason why it has none. */
export function factsOf(sentence: Sentence, setting: Setting): (Fact | string)[] {
  const names = findNames(sentence.text).filter((name) => !opensSentence(name));
  return [...names.map((name) => mentionOf(name, setting)), ...findNumbers(sentence), ...findTerms(sentence)].map(
    (blank) => (blank ? factAt(sentence, blank, setting) : 'the type of the name is unknown'),
  );
}

/** Whether a text gives an option away: it holds the option, or one of the words that set it apart. */
export function shows(text: string): (option: string) => boolean {
  const [lowerCase, roots] = [text.toLowerCase(), rootsOf(text)];
  return (option) =>
    (option.length > 3 ? lowerCase.includes(option.toLowerCase()) : holds(lowerCase, option.toLowerCase())) ||
    (!/^\d/.test(option) && formOf(option).roots.some((root) => roots.has(root)));
}

function mentionOf(name: Name, { survey, passage }: Setting): Mention | undefined {
  const { start, end, text } = name;
  const cue = cueOf(name);
  const type = typeOfName(name) ?? typeInCorpus(survey, text) ?? (cue === 'tool' ? undefined : cue);
  if (type === undefined || (type === 'planet' && !/\b(?:planet|orbit|solar|moon)/i.test(passage.text)))
    return undefined;
  return { start, end, text, type, kind: /month|weekday/.test(type) ? 'date' : 'name' };
}

function factAt(sentence: Sentence, blank: Mention, setting: Setting): Fact | string {
  const { article, title, survey } = setting;
  const statement = cutAround(sentence, blank);
  if (typeof statement === 'string') return statement;
  const stem = `${statement.before}…${statement.after}`;
  const isShown = shows(`${title}\n${stem}`);
  const expansion = survey.expansions.get(blank.text)?.toLowerCase();
  if (isShown(blank.text) || (expansion && `${title} ${stem}`.toLowerCase().includes(expansion)))
    return 'the answer shows in the title or stem';
  const isSurname =
    blank.kind === 'name' &&
    !blank.text.includes(' ') &&
    !PEOPLE.has(blank.type) &&
    givenNamesOf(blank.text, article.text).length > 0;
  if (isSurname || !sentence.quotation.includes(blank.text)) return 'the type of the name is unknown';
  const reason = whyAmbiguous(sentence, blank, statement) ?? whyDependent(stem, statement.tokens, article.topic, title);
  if (reason !== undefined) return reason;
  return saysEnough(stem, statement, setting) ? { blank, statement, sentence } : 'the statement says too little';
}

/** A statement has to name what it is about, or else be a general one of some length. */
function saysEnough(stem: string, { tokens }: Statement, { article: { topic }, title }: Setting): boolean {
  const words = contentWords(stem);
  const own = words.filter((word) => !topic.roots.has(rootOf(word))).length;
  if (own < words.length) return own >= 1;
  if (tokens.some(({ tag, text }, at) => tag === 'PROPN' && at > 0 && stem.includes(text))) return own >= 3;
  if (title.includes(' > ')) return own >= 3;
  return own >= 4 && (tokens[0]?.tag === 'PROPN' || topic.isNamed || !/\b(?:was|were|had)\b|ed\b/.test(stem));
}
