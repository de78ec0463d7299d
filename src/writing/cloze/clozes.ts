import type { Passage } from '../../corpus/document.js';
import { findContacts, isContact } from '../../english/contacts.js';
import { formOf } from '../../english/form.js';
import { HONORIFICS } from '../../english/lexicon.js';
import type { Mention } from '../../english/mention.js';
import { cueOf, PEOPLE, typeOfName } from '../../english/name-types.js';
import { findNamedTerms } from '../../english/named-terms.js';
import { findNames, type Name, opensSentence } from '../../english/names.js';
import { findNumbers, mayHoldNumber } from '../../english/numbers.js';
import type { Sentence } from '../../english/sentences.js';
import { findTerms, typeOfTerm } from '../../english/terms.js';
import { capitalise, contentWords, holds, rootOf, rootsOf } from '../../english/words.js';
import { lazy } from '../../memo.js';
import type { Article, Line } from './article.js';
import { typeInCorpus } from './corpus-types.js';
import { cutAround, type Statement } from './cut.js';
import { ambiguitiesOf } from './one-answer.js';
import type { Pools } from './pools.js';
import { givenNamesOf } from './resolve.js';
import { dependenciesOf } from './stand-alone.js';
import { whyNoFact } from './standing.js';
import type { Survey } from './survey.js';

/** A statement that stands alone, and the one thing that fills its blank. */
export interface Cloze {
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

/** The type of a name for which no distractors can be found. */
const UNKNOWN = 'unknown';
const UNKNOWN_TYPE = 'the type of the name is unknown';

/** For each thing that could be blanked in a sentence, its cloze or the reason why it has none. */
export function clozesOf(line: Line, setting: Setting): (Cloze | string)[] {
  return blanksOf(line, setting).map((blank) => {
    if (blank.type === UNKNOWN) return UNKNOWN_TYPE;
    const sentence = line.parse();
    const statement = cutAround(sentence, blank, setting.survey.isSmall);
    if (typeof statement === 'string') return statement;
    const cloze = { blank, statement, sentence };
    const [fault] = faultsOf(cloze, setting);
    return fault ?? cloze;
  });
}

/** All that could be blanked in a sentence, before any rule applies. */
export function blanksOf({ text, parse }: Line, setting: Setting): Mention[] {
  const names = findNames(text).filter((name) => !opensSentence(name));
  const blanks = [
    ...names.map((name) => mentionOf(name, setting)),
    ...findContacts(text),
    // Parsing is the costliest step, and half of all sentences have nothing to blank.
    ...(mayHoldNumber(text) ? findNumbers(parse()) : []),
    ...(contentWords(text).some(typeOfTerm) ? findTerms(parse()) : []),
  ];
  const isNew = ({ end }: Mention): boolean => !blanks.some((blank) => blank.end === end && blank.type !== UNKNOWN);
  return [...blanks, ...findNamedTerms(text).filter(isNew)];
}

/** Each rule that a cloze breaks. The writer stops at the first, and the benchmark of the rules reads them all. */
export function* faultsOf({ blank, statement, sentence }: Cloze, setting: Setting): Generator<string> {
  const { article, passage, title, survey } = setting;
  const stem = `${statement.before}…${statement.after}`;
  const isShown = shows(`${title}\n${stem}`);
  const expansion = survey.expansions.get(blank.text)?.toLowerCase();
  if (isShown(blank.text) || (expansion && `${title} ${stem}`.toLowerCase().includes(expansion)))
    yield 'the answer shows in the title or stem';
  const isSurname =
    blank.kind === 'name' &&
    !blank.text.includes(' ') &&
    !PEOPLE.has(blank.type) &&
    givenNamesOf(blank.text, article.text).length > 0;
  if (blank.type === UNKNOWN || isSurname || !sentence.quotation.includes(blank.text)) yield UNKNOWN_TYPE;
  yield* ambiguitiesOf(sentence, blank, statement);
  yield* dependenciesOf(stem, statement.tokens, article.topic, title);
  const noFact = whyNoFact(sentence, blank, passage, article);
  if (noFact !== undefined) yield noFact;
  if (!saysEnough(stem, blank, statement, setting)) yield 'the statement says too little';
}

/** Whether a text gives an option away: it holds the option, or one of the words that set it apart. */
export function shows(text: string): (option: string) => boolean {
  const [lowerCase, roots] = [text.toLowerCase(), lazy(() => rootsOf(text))];
  return (option) =>
    (option.length > 3 ? lowerCase.includes(option.toLowerCase()) : holds(lowerCase, option.toLowerCase())) ||
    (!/^\d/.test(option) && formOf(option).roots.some((root) => roots().has(root)));
}

export function isYear({ type }: Pick<Mention, 'type'>): boolean {
  return type === 'year' || type === 'decade';
}

function mentionOf(name: Name, { survey, passage }: Setting): Mention {
  const { start, end, text } = name;
  const cue = cueOf(name);
  const found = typeOfName(name) ?? typeInCorpus(survey, text) ?? (cue === 'tool' ? undefined : cue);
  const isInDoubt = found === undefined || (found === 'planet' && !/\b(?:planet|orbit|solar|moon)/i.test(passage.text));
  const type = isInDoubt ? UNKNOWN : found;
  return { start, end, text, type, kind: /month|weekday/.test(type) ? 'date' : 'name' };
}

/** A statement has to name what it is about, or else be a general one of some length. */
function saysEnough(
  stem: string,
  { type }: Mention,
  { tokens, isShortened }: Statement,
  { article: { topic }, title }: Setting,
): boolean {
  const words = contentWords(stem).filter((word) => !HONORIFICS.has(capitalise(word)));
  const own = words.filter((word) => !topic.roots.has(rootOf(word))).length;
  const namesTopic = words.some((word) => topic.roots.has(rootOf(word)));
  const namesAnother = tokens.some(({ tag, text }) => tag === 'PROPN' && stem.includes(text));
  if (/^(?:tool|document)$/.test(type) || isContact(type)) return own >= 4;
  if (namesTopic) return own >= (isShortened && !/\b(?:born|died|founded|established)\b/.test(stem) ? 3 : 1);
  if (namesAnother || title.includes(' > ')) return own >= (isShortened ? 5 : 3) - Number(stem.includes(': …'));
  const isPast = /\b(?:was|were|had|became|took|began)\b|ed\b/.test(stem);
  return own >= 4 && !isShortened && (topic.isNamed || !isPast);
}
