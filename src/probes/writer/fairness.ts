import { mentions, normalise, normalWords } from '../replies/naming.js';

const MAX_ANSWER_WORDS = 12;

const UNSEEN_CONTEXT = new RegExp(
  [
    '\\b(?:the|this|that) (?:given |provided )?(?:text|passage|paragraph|excerpt|quote|quotation|sentence|context)\\b(?! of)',
    '\\b(?:according to|in|from|does) (?:the|this) (?:article|document|author|page|section)\\b(?! (?:of|on)\\b)',
    '\\b(?:mentioned|aforementioned|(?:described|stated|listed|discussed|shown) (?:above|here|earlier))\\b',
    '\\bof the following\\b|\\b(?:this|these)\\b',
    '\\b(?:el|este|del) (?:texto|pasaje|párrafo)\\b|\\b(?:o|no|neste) texto\\b|\\b(?:il|nel) (?:testo|brano)\\b',
    '\\b(?:le|ce|du) (?:texte|passage|paragraphe)\\b|\\b(?:laut|im|dem) (?:text|abschnitt)\\b|текст[еу]',
    '文中|本文|上文|原文|这段|根据(?:文章|文本|段落)|この文章',
  ].join('|'),
  'i',
);
const UNNAMED_SUBJECT = /^(?:\p{L}+ ){1,4}?(?:he|she|his|her)\b/iu;
const CATCH_ALL =
  /\b(?:all|none|both|any) of (?:the above|these|them)\b|^(?:unknown|none|not (?:specified|mentioned))$/i;
const ENGLISH_QUESTION = /\b(?:what|which|who|whom|when|where|why|how)\b/i;
const ENGLISH_WORD = /\b(?:the|and|of|to|is|are|for|with|that|by|from|at|on|it|be|or|you|has|were)\b/i;
const FOREIGN_WORD =
  /\b(?:el|la|los|las|de|del|que|en|y|le|les|et|est|der|die|das|und|ist|il|di|da|em|het|een|och)\b/gi;
/** A clause such as "begin the discussion", unlike a name or a term, can be said in many ways. */
const CLAUSE = /\s(?:the|an?|to|with|is|are|their|your)\s(?:\D*\s)?\p{Ll}+$/u;
const LATIN = /\p{sc=Latin}/gu;

/** Why an answer cannot be the right option, if it cannot. */
export function answerFlaw(answer: string, quote: string): string | undefined {
  const words = normalWords(answer);
  const quoted = new Set(normalWords(quote));
  if (words.length === 0 || !words.every((word) => quoted.has(word))) return 'answer not in the quotation';
  const isLong = answer.split(/\s+/).length > MAX_ANSWER_WORDS || normalise(answer) === normalise(quote);
  return isLong ? 'answer too long' : undefined;
}

/** Why a question cannot be asked closed-book, if it cannot. */
export function questionFlaw(question: string, answer: string, passage: string): string | undefined {
  if (normalWords(question).length < 3) return 'not a question';
  if (UNSEEN_CONTEXT.test(question) || UNNAMED_SUBJECT.test(question)) return 'leans on unseen context';
  const asked = new Set(normalWords(question));
  if (normalWords(answer).every((word) => asked.has(word))) return 'answer in the question';
  return isInAnotherLanguage(question, passage) ? "not in the passage's language" : undefined;
}

/** The distractors that differ from the answer and from each other, are of its form, and are not in its quotation. */
export function usableDistractors(wrong: readonly string[], answer: string, quote: string): string[] {
  const isNumber = (option: string): boolean => /\d/.test(normalise(option));
  const distinct = new Map(wrong.map((option) => [normalise(option), option]));
  distinct.delete('');
  return [...distinct.values()].filter(
    (option) =>
      !CATCH_ALL.test(option) &&
      isNumber(option) === isNumber(answer) &&
      !mentions(option, answer) &&
      !mentions(answer, option) &&
      !mentions(quote, option) &&
      !mayRestate(option, answer),
  );
}

function mayRestate(option: string, answer: string): boolean {
  if (!CLAUSE.test(answer) || /\d/.test(answer)) return false;
  const [words, repeated] = [normalWords(answer), new Set(normalWords(option))];
  return 2 * words.filter((word) => repeated.has(word)).length >= words.length;
}

/** Whether someone who knows nothing could pick the answer: by its length, or as the only one to echo the question. */
export function standsOut(answer: string, distractors: readonly string[], question: string): boolean {
  const longest = Math.max(...distractors.map(({ length }) => length));
  if (answer.length > 1.5 * longest + 8) return true;
  const asked = new Set(normalWords(question).filter((word) => word.length > 3));
  const echoes = (option: string): number => normalWords(option).filter((word) => asked.has(word)).length;
  return echoes(answer) > 0 && distractors.every((option) => echoes(option) === 0);
}

/** Catches the usual slip, which is English for a passage in another language or script. */
function isInAnotherLanguage(question: string, passage: string): boolean {
  const latinShare = (text: string): number => (text.match(LATIN)?.length ?? 0) / (text.match(/\p{L}/gu)?.length ?? 1);
  if (Math.abs(latinShare(question) - latinShare(passage)) > 0.8) return true;
  const isForeign = !ENGLISH_WORD.test(passage) && (passage.match(FOREIGN_WORD)?.length ?? 0) > 2;
  return isForeign && ENGLISH_QUESTION.test(question);
}
