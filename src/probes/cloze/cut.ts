import type { Mention } from './mention.js';
import { hasFiniteVerb, isNoun, isVerb, type Sentence, type Token } from './sentences.js';
import { wordCount } from './words.js';

/** A statement with a blank: as much of a sentence as its fact needs. */
export interface Statement {
  before: string;
  after: string;
  /** The part of the sentence that was kept. */
  tokens: Token[];
}

const MAX_WORDS = 30;
/** What follows the blank is scored once for each option. */
const MAX_WORDS_AFTER = 5;
const CLAUSE_END =
  /^(?:[,;:.—–]|and|but|where|which|who|when|while|whereas|although|though|because|after|before|until|since|so)$/;
const SUBORDINATE =
  /^(?:Although|Though|While|When|Whenever|If|Because|Since|Once|Unless|Whereas|After|Before|As|Until|Despite|With|To|Where)$/;
const FRONTED_DATE = /^(?:In|On|Around) (?:the |early |late |\d\d? )*(?:[A-Z][a-z]+ (?:\d\d?, )?)?$/;

/** Cuts a sentence at the end of the blank's clause, or says why that gives no statement. */
export function cutAround(sentence: Sentence, blank: Mention): Statement | string {
  const { text, tokens } = sentence;
  if (blank.kind === 'date' && FRONTED_DATE.test(text.slice(0, blank.start))) return moveDateToEnd(sentence, blank);
  const head = tokens.filter(({ end }) => end <= blank.start);
  if (!hasMainVerb(head)) return 'the blank comes before the verb';
  const first = tokens.findIndex(({ start }) => start >= blank.end);
  const end = first < 0 ? tokens.length : endOfTail(tokens, first, blank);
  if (end === undefined) return 'too much follows the blank';
  const after = text.slice(blank.end, Math.max(blank.end, tokens[end - 1]!.end));
  return checked({
    before: text.slice(0, blank.start),
    after: `${after.replace(/\.$/, '')}.`,
    tokens: tokens.slice(0, end),
  });
}

function hasMainVerb(tokens: Token[]): boolean {
  const opensAside =
    SUBORDINATE.test(tokens[0]?.text ?? '') ||
    (tokens[0]?.tag === 'VERB' && /(?:ed|ing|orn|wn|ilt)$/.test(tokens[0].text));
  const comma = tokens.findIndex(({ text }) => text === ',');
  if (opensAside && comma < 0) return false;
  const clause = opensAside ? tokens.slice(comma + 1) : tokens;
  const verb = clause.findIndex((_, at) => hasFiniteVerb(clause.slice(Math.max(0, at - 1), at + 1)));
  if (verb < 0) return false;
  // In "Paris, which lies on the Seine" and "a fort built by Ivan" the verb belongs to an aside.
  const isAside =
    /^(?:which|who|whose|that|where)$/.test(clause[verb - 1]?.text ?? '') ||
    (clause[verb]!.tag === 'VERB' && (clause[verb + 1]?.text === 'by' || clause[verb - 1]?.text === ','));
  return !isAside || clause.slice(verb + 2).some(({ tag }) => tag === 'AUX');
}

/** The clause's end if it is near, and otherwise the end of the blank's own phrase if the rest can be spared. */
function endOfTail(tokens: Token[], first: number, blank: Mention): number | undefined {
  const endsClause = (at: number): boolean =>
    at >= tokens.length || (CLAUSE_END.test(tokens[at]!.text) && isComplete(at));
  const isComplete = (at: number): boolean =>
    at === first || /NOUN|PROPN|NUM|ADV|PRON|SYM/.test(tokens[at - 1]!.tag) || /^[%"”]$/.test(tokens[at - 1]!.text);
  let phraseEnd: number | undefined;
  for (let at = first; at <= first + MAX_WORDS_AFTER; at++) {
    const isCounted = blank.kind === 'quantity' && /^(?:after|before|since)$/.test(tokens[at]?.text ?? '');
    if (endsClause(at) && !isCounted) return at;
    if (/^(?:in|on|at|by|with|during|for|from|as|to|under|near|through|that)$/.test(tokens[at]!.text) && isComplete(at))
      phraseEnd ??= at;
    if (isVerb(tokens[at]) && phraseEnd === undefined && at === first) return undefined;
  }
  return blank.kind === 'quantity' && !/money|age/.test(blank.type) && tokens[phraseEnd ?? 0]!.text !== 'in'
    ? undefined
    : phraseEnd;
}

/** "In 1904 Sibelius moved to Ainola" becomes "Sibelius moved to Ainola in 1904". */
function moveDateToEnd({ text, tokens }: Sentence, blank: Mention): Statement | string {
  const era = /^(?: century)?(?: (?:BCE?|AD|CE))?/.exec(text.slice(blank.end))![0];
  const rest = tokens.filter(({ start }) => start >= blank.end + era.length);
  if (rest[0]?.text === ',') rest.shift();
  const stop = rest.findIndex(
    (token, at) =>
      hasFiniteVerb(rest.slice(0, at)) &&
      (/^(?:[,;:.—]|but|where|which|when|while|after|because)$/.test(token.text) ||
        (token.text === 'and' && !isNoun(rest[at + 1]))),
  );
  const clause = stop < 0 ? rest : rest.slice(0, stop);
  if (
    !/NOUN|PROPN|VERB|NUM|PUNCT/.test(clause.at(-1)?.tag ?? '') ||
    /ADP|CONJ/.test(clause[0]!.tag) ||
    !hasMainVerb(clause)
  )
    return 'the blank comes before the verb';
  if (clause.some(({ text: word }) => /^(?:that|who|would|had)$/.test(word))) return 'the date cannot be moved';
  const body = text.slice(clause[0]!.start, clause.at(-1)!.end);
  const before = `${body.charAt(0).toUpperCase()}${body.slice(1)} ${text.charAt(0).toLowerCase()}${text.slice(1, blank.start)}`;
  return checked({ before, after: `${era}.`, tokens: clause });
}

function checked(statement: Statement): Statement | string {
  const { before, after } = statement;
  if (wordCount(before + after) > MAX_WORDS) return 'the sentence is too long';
  const isQuoted = (text: string): boolean => (text.match(/["“”]/g)?.length ?? 0) % 2 === 1;
  if (isQuoted(before) || isQuoted(after)) return 'the blank is inside a quotation';
  const isDamaged =
    /[()[\]{}<>|_*=\\@#?]|https?:| [,.;](?!\w)|,,|\b(?:of|about|is|at|to|approximately) (?:and|of|in|from)\b|^[^\p{Lu}\d"“]/u.test(
      `${before}X${after}`,
    );
  return isDamaged ? 'the sentence is not plain prose' : statement;
}
