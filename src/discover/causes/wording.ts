// Finds a quotation in a text that has been cut, marked up or edited.
import { normalWords } from '../../english/naming.js';
import { contentWords } from '../../english/words.js';

/** A quotation beside the stretch of a text that is most like it. */
export interface Alignment {
  /** For each word of the quotation, its place in the text, or -1. */
  places: number[];
  /** The share of the quotation's words that the stretch has, in their order. */
  share: number;
}

/** How far beyond the quotation's length the stretch may reach, on each side. */
const SLACK = 8;
const MAX_ALIGNED_WORDS = 400;

const MARKUP = /\{%.*?%\}|<!--.*?-->|<\/?[a-z][\w-]*(?:\s[^<>]{0,500})?\/?>|(?<=\])\([^()\n]{0,500}\)|&#?\w{2,8};/gis;
const LIST_NUMBER = /^\s*\d{1,2}[.)] /gm;

/** A text's words, without its tags, link targets, punctuation, case and spacing. */
export function plainWords(text: string): string[] {
  return normalWords(text.replace(MARKUP, ' ').replace(LIST_NUMBER, ''));
}

/** Where `part` first stands in `words`, or -1. */
export function indexOfWords(words: readonly string[], part: readonly string[]): number {
  if (part.length === 0) return -1;
  for (let at = words.indexOf(part[0]!); at >= 0; at = words.indexOf(part[0]!, at + 1)) {
    if (part.every((word, offset) => words[at + offset] === word)) return at;
  }
  return -1;
}

export function align(quotation: readonly string[], text: readonly string[]): Alignment {
  const own = quotation.slice(0, MAX_ALIGNED_WORDS);
  const start = Math.max(0, likeliestStart(own, text) - SLACK);
  const places = commonSubsequence(own, text.slice(start, start + own.length + 2 * SLACK));
  return {
    places: places.map((place) => (place < 0 ? place : start + place)),
    share: places.filter((place) => place >= 0).length / (own.length || 1),
  };
}

/** Each word that the two share votes for the place at which the quotation would begin. */
function likeliestStart(quotation: readonly string[], text: readonly string[]): number {
  const offsets = new Map<string, number[]>();
  for (const [offset, word] of quotation.entries()) offsets.set(word, [...(offsets.get(word) ?? []), offset]);
  const votes = new Map<number, number>();
  let [best, most] = [0, 0];
  for (const [at, word] of text.entries()) {
    for (const offset of offsets.get(word) ?? []) {
      const count = (votes.get(at - offset) ?? 0) + 1;
      votes.set(at - offset, count);
      if (count > most) [best, most] = [at - offset, count];
    }
  }
  return best;
}

/** The longest common subsequence: for each word of `one`, its place in `other`, or -1. */
export function commonSubsequence(one: readonly string[], other: readonly string[]): number[] {
  const lengths = Array.from({ length: one.length + 1 }, () => new Uint16Array(other.length + 1));
  for (let row = one.length - 1; row >= 0; row--) {
    const [own, below] = [lengths[row]!, lengths[row + 1]!];
    for (let at = other.length - 1; at >= 0; at--) {
      own[at] = one[row] === other[at] ? below[at + 1]! + 1 : Math.max(below[at]!, own[at + 1]!);
    }
  }
  const places = one.map(() => -1);
  for (let [row, at] = [0, 0]; row < one.length && at < other.length; ) {
    if (one[row] === other[at]) places[row++] = at++;
    else if (lengths[row + 1]![at]! >= lengths[row]![at + 1]!) row++;
    else at++;
  }
  return places;
}

/** Only a plural is taken off, since `ListForecasts` and `ListFiles` are different subjects. */
export function stemOf(word: string): string {
  return word.replace(/(?<=...)s$/, '');
}

export function stemsOf(text: string): Set<string> {
  return new Set(contentWords(text).map(stemOf));
}
