import { isContact } from '../../english/contacts.js';
import { formOf } from '../../english/form.js';
import { CLOSED_TYPES, OVERLAPS } from '../../english/lexicon.js';
import { singularOf } from '../../english/named-terms.js';
import { LISTED_TERMS } from '../../english/terms.js';
import { classesOf, sensesOf, wholesOf } from '../../english/wordnet.js';
import { memoise } from '../../memo.js';
import type { Random } from '../../stats/random.js';
import type { Entry, Pools } from './pools.js';
import { firstAtLeast } from './postings.js';

export interface WordSetting {
  pools: Pools;
  /** The nearest documents, whose names are the likeliest to be taken for the answer. */
  related: readonly string[];
  isAllowed(distractor: string): boolean;
}

const DRAWS = 40;
/** No distractor is more than about three times as common or as rare as the answer. */
const MAX_LOG_RATIO = 1.15;
const MAX_MISMATCH = 3;
const RELATED_BONUS = 1;

/** Up to `count` names or terms of the answer's type that resemble it in frequency and form, the closest first. */
export function wordDistractors(answer: Entry, count: number, setting: WordSetting, random: Random): string[] {
  const { pools, related, isAllowed } = setting;
  const near = new Set(related.flatMap((document) => pools.ofDocument(document, answer.type)));
  const drawn = drawNear(pools.ofType(answer.type), answer.frequency, random);
  const chosen: string[] = [];
  const mismatch = mismatchWith(answer);
  const take = (entries: Iterable<Entry>): void => {
    const ranked = [...new Set(entries)]
      .map((entry) => ({ entry, cost: mismatch(entry) }))
      .filter(({ cost }) => cost <= MAX_MISMATCH)
      .map(({ entry, cost }) => ({
        text: entry.text,
        cost: cost + random.next() - RELATED_BONUS * Number(near.has(entry)),
      }))
      .sort((a, b) => a.cost - b.cost);
    for (const { text } of ranked) {
      if (chosen.length === count) return;
      if (isAllowed(text) && ![answer.text, ...chosen].some((other) => overlap(text, other))) chosen.push(text);
    }
  };
  take([...near, ...drawn]);
  if (chosen.length < count) take(draw(pools.reserve(answer.type), random));
  return chosen;
}

function drawNear(pool: Entry[], frequency: number, random: Random): Entry[] {
  if (pool.length <= DRAWS) return pool;
  const placeOf = (value: number): number => firstAtLeast(pool.length, (at) => pool[at]!.frequency, value);
  const [low, high] = [placeOf(frequency * 0.6), placeOf(frequency * 1.6 + 1)];
  const [start, end] = [Math.max(0, low - 8), Math.min(pool.length, high + 8)];
  return Array.from({ length: DRAWS }, () => pool[start + random.int(end - start)]!);
}

function draw(pool: Entry[], random: Random): Entry[] {
  return pool.length <= 2 * DRAWS ? pool : Array.from({ length: 2 * DRAWS }, () => random.pick(pool));
}

/** How easily another entry could be told from the answer without the question. */
function mismatchWith(answer: Entry): (other: Entry) => number {
  const isClosed = answer.type in CLOSED_TYPES || answer.type in LISTED_TERMS;
  const [a, takesAnyArticle] = [formOf(answer.text), isContact(answer.type)];
  return (other) => {
    const ratio = Math.abs(Math.log((answer.frequency + 2) / (other.frequency + 2)));
    const fitsArticle = answer.takesThe === other.takesThe || takesAnyArticle;
    if (!isClosed && (ratio > MAX_LOG_RATIO || !fitsArticle)) return Number.POSITIVE_INFINITY;
    const b = formOf(other.text);
    return (
      // How often one organisation mentions a product says little about how well known it is.
      (answer.type === 'tool' ? 0.4 : 1.5) * ratio +
      1.2 * Math.abs(a.words - b.words) +
      Math.abs(Math.log(answer.text.length / other.text.length)) +
      0.7 * Math.abs(a.renown - b.renown) +
      1.5 * Number(a.head !== b.head) +
      0.5 * Number(a.isAccented !== b.isAccented)
    );
  };
}

/** Whether one could be another name for the other, a kind of it, or a part of it. */
function overlap(a: string, b: string): boolean {
  const squash = (text: string): string => text.toLowerCase().replace(/\W/g, '');
  if (squash(a) === squash(b) || formOf(a).roots.some((root) => formOf(b).roots.includes(root))) return true;
  return OVERLAPS.some((group) => group.has(a) && group.has(b)) || liesIn(a, b) || liesIn(b, a);
}

function liesIn(inner: string, outer: string): boolean {
  return sensesOf(singularOf(outer)).some(({ offset }) => surroundings(inner).has(offset));
}

const surroundings = memoise(
  (text: string) =>
    new Set(sensesOf(singularOf(text)).flatMap(({ offset }) => [...wholesOf(offset), ...classesOf(offset)])),
);
