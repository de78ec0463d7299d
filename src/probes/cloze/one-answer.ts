import type { Statement } from './cut.js';
import type { Mention } from './mention.js';
import { PEOPLE, PLACES } from './name-types.js';
import { isNoun, type Sentence } from './sentences.js';

const OPEN_LIST =
  /\b(?:such as|includ(?:e|es|ed|ing)|among|amongst|e\.g\.|like|especially|notably|particularly|as well as|ranging|etc|variety of|both|either)\b/i;
const NEGATION = /\b(?:not|never|no|nor|neither|without|unlike|except|cannot|rather than|instead of)\b|n['’]t\b/i;
const BOUND =
  /\b(?:than|over|under|above|below|least|most|up to|within|exceed\w*|as \w+ as|before|after|by|prior to|upwards of|excess of) (?:the |about |early |late )*(?:\w+ (?:\d+, )?)??[$£€]?$/;
const RULE =
  /\b(?:must|may|can|should|shall|will|need|needs|requires?|required|eligible|entitled|allowed|limit|you)\b/i;
const HEDGE = /\b(?:may|might|could|perhaps|possibly|sometimes|often|also)\b/;

/** Why an option other than the blanked one could be right too, or could not fit, if so. */
export function whyAmbiguous(sentence: Sentence, blank: Mention, { before, after }: Statement): string | undefined {
  const left = sentence.text.slice(0, blank.start);
  const right = sentence.text.slice(blank.end);
  if (blank.kind === 'date' || blank.kind === 'quantity') {
    const isRule = blank.kind === 'quantity' && RULE.test(sentence.text);
    if (BOUND.test(left) && !isRule) return 'the number is only a bound';
    const isRange =
      /(?:\d\S*(?: [A-Z]+)?|two|three|four|five|six|one) (?:to|and|or|-|–) [$£€]?$|\bbetween (?:\w+ )?[$£€]?$/.test(
        left,
      ) ||
      /^(?:%| [A-Z]+)?,? (?:to|and|or|until|through|-|–) (?:[A-Z]\w+ |the )?(?:[$£€]?\d|two|three|four|five|six|more)/.test(
        right,
      );
    if (isRange) return 'the number is part of a range';
    if (/\b(?:[Aa]s of|[Ii]n the) $/.test(left) && blank.type === 'year') return 'the year only dates a figure';
    if (
      /month|weekday/.test(blank.type) &&
      (/^ \d|^,? (?:and|or|to|through)\b/.test(right) || !/\b(?:in|on|every|each) $/.test(left))
    )
      return 'the blank is part of a longer name';
    return NEGATION.test(before) && !isRule && !/\bnot\b.*\buntil $/.test(before)
      ? 'the statement is negative'
      : undefined;
  }
  if (OPEN_LIST.test(before) || isListed(left, right, blank)) return 'the blank is one of a list';
  if (NEGATION.test(before)) return 'the statement is negative';
  if (
    /\b(?:than|outside|similar to|compared (?:to|with)) (?:\w+ ){0,2}$/.test(before) ||
    (blank.kind === 'term' && HEDGE.test(before))
  )
    return 'the statement is true of many things';
  const next = sentence.tokens.find(({ start }) => start >= blank.end);
  const isAttribute = isNoun(next) || next?.tag === 'ADJ' || next?.tag === 'NUM';
  if (
    /[-–/]$|\p{Lu}\S* (?:(?:for|on|and|&) (?:the )?)$/u.test(left) &&
    !PLACES.has(blank.type) &&
    !PEOPLE.has(blank.type)
  )
    return 'the blank is part of a longer name';
  if (/[-–/]$/.test(left) || /^(?:[-–/]|['’]s?\b|['’] | (?:for|on) \p{Lu}\p{Ll}+ \p{Lu})/u.test(right))
    return 'the blank is part of a longer name';
  if (blank.type === 'nationality')
    return isAttribute && /\b(?:[Aa]n?|the) $/.test(left) && after !== '.'
      ? undefined
      : 'the blank is part of a longer name';
  return isAttribute && blank.type !== 'language' ? 'the blank is part of a longer name' : undefined;
}

function isListed(left: string, right: string, blank: Mention): boolean {
  if (blank.kind === 'term')
    return /(?:,|\band|\bor) (?:the )?$/.test(left) || /^(?:,? (?:and|or) |, \w+(?: \w+)?(?:,| and| or))/.test(right);
  const isPlaceInPlace =
    PLACES.has(blank.type) &&
    /\b(?:in|at|near) [\p{Lu}][\p{L} ]+, $/u.test(left) &&
    /country|state/.test(blank.type) &&
    !/^,? (?:and |or )?(?:the )?\p{Lu}/u.test(right);
  if (isPlaceInPlace) return false;
  return (
    /(?:\p{Lu}\S*,|\band|\bor) (?:the |in |by |to |from )?$/u.test(left) ||
    /^(?:,? (?:and|or|as well as)|,) (?:the |in |by |to |from )?\p{Lu}/u.test(right)
  );
}
