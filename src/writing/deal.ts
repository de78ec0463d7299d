import { numberIn } from '../english/numbers.js';
import { rootsOf, yearsIn } from '../english/words.js';
import { memoise } from '../memo.js';
import type { Random } from '../stats/random.js';
import { chancesOf, DISTRACTORS, fitPenalties, leakAfter, leakOf } from './guessing.js';

/** The distractors of a question, and those of its confirmation. */
export type Deal = [first: string[], confirmation: string[]];

/**
 * Shares a few distractors between a question and its confirmation. As far as they allow, the answer is the longest or
 * the shortest option, the largest or the smallest number and so on, no more and no less often than by chance.
 */
export function deal(answer: string, distractors: readonly string[], question: string, random: Random): Deal {
  const cues = cuesOf([answer, ...distractors], question);
  const { hands, deals } = dealsOf(distractors.length);
  // A guess goes for an end. To even out the middle too, in one probe, would make the ends too common over many.
  const ends = hands.map((hand) => {
    const options = [0, ...hand];
    const places = leakOf(cues.map((cue) => options.map((option) => cue(option, options))));
    return places.filter((_, at) => at % (DISTRACTORS + 1) === 0 || at % (DISTRACTORS + 1) === hand.length);
  });
  const leaks = deals.map(([first, confirmation]) => ends[first]!.concat(leakAfter(ends[first]!, ends[confirmation]!)));
  const [first, confirmation] = random.weighted(deals, chancesOf(leaks, fitPenalties([leaks])), 1)[0]!;
  const textsOf = (hand: number): string[] => hands[hand]!.map((option) => distractors[option - 1]!);
  return [textsOf(first), textsOf(confirmation)];
}

/** The ways to share out so many distractors, which are numbered from 1. A deal is two places in `hands`. */
const dealsOf = memoise((count: number): { hands: number[][]; deals: [first: number, confirmation: number][] } => {
  const all = Array.from({ length: count }, (_, at) => at + 1);
  const hands: number[][] = [];
  // With six distractors, each hand is the first of one deal and the confirmation of another.
  const placeOf = (hand: number[]): number => {
    const known = hands.findIndex((other) => other.join() === hand.join());
    return known >= 0 ? known : hands.push(hand) - 1;
  };
  const deals = combinations(all, DISTRACTORS).map((first): [number, number] => [
    placeOf(first),
    placeOf(all.filter((option) => !first.includes(option))),
  ]);
  return { hands, deals };
});

/** Options are known by their places in the list of all, where the answer is the first. */
type Cue = (option: number, options: readonly number[]) => number;

function cuesOf(all: readonly string[], question: string): Cue[] {
  const roots = all.map(rootsOf);
  const sharedWith = (other: Set<string>): number[] =>
    roots.map((own) => [...own].filter((root) => other.has(root)).length);
  const between = roots.map(sharedWith);
  const ofWords: Cue[] = [
    fixed(all.map(({ length }) => length)),
    fixed(sharedWith(rootsOf(question))),
    (option, options) => options.reduce((total, other) => total + (other === option ? 0 : between[option]![other]!), 0),
  ];
  const amounts = all.map((option) => numberIn(/\d[\d,.]*/.exec(option)?.[0] ?? option.split(' ')[0]!));
  if (amounts.some(Number.isNaN)) return ofWords;
  const years = yearsIn(question);
  return [
    ...ofWords,
    fixed(amounts),
    fixed(amounts.map((amount) => [5, 10, 100, 1000].filter((unit) => amount % unit === 0).length)),
    fixed(amounts.map((amount) => Math.min(...years.map((year) => Math.abs(year - amount))))),
  ];
}

/** A cue that does not depend on the other options. */
function fixed(values: readonly number[]): Cue {
  return (option) => values[option]!;
}

function combinations(items: readonly number[], size: number): number[][] {
  if (size === 0) return [[]];
  return items.flatMap((item, at) => combinations(items.slice(at + 1), size - 1).map((rest) => [item, ...rest]));
}
