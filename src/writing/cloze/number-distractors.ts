import type { Mention } from '../../english/mention.js';
import { NUMBER_WORDS, numberIn } from '../../english/numbers.js';
import { lazy } from '../../memo.js';
import type { Random } from '../../stats/random.js';
import { mean } from '../../stats/sums.js';

/** The numbers that could stand where the answer does, in rising order. */
interface NumberSeries {
  /** The number that is `steps` away from the answer. Undefined past either end. */
  at(steps: number): number | undefined;
  /** The least and the most steps between neighbouring options. */
  gap: [number, number];
}

export interface NumberSetting {
  /** The text after the number. */
  right: string;
  /** The corpus's present. A later year would be ruled out by anyone. */
  latestYear: number;
  isAllowed(distractor: string): boolean;
  /** The numbers in the question that the answer could be guessed from. */
  landmarks: readonly number[];
  isConfirmation: boolean;
}

const ATTEMPTS = 12;
/** Makes up for the numbers that are not allowed. */
const SPARE_STEPS = 6;
const CEILINGS: [RegExp, number][] = [
  [/^(?: ?%| per ?cent)/, 100],
  [/^ hours (?:a|per|each|every) day/, 24],
  [/^ days (?:a|per|each|every) week/, 7],
];
/** Periods that rules are made of. Among 58, 60 and 63 days, everyone would choose 60. */
const USUAL_PERIODS: [RegExp, number[]][] = [
  [/^[ -](?:\w+ )?day/, [2, 3, 5, 7, 10, 14, 15, 21, 30, 45, 60, 90, 120, 180, 365]],
  [/^[ -](?:\w+ )?hour/, [2, 4, 6, 8, 12, 16, 24, 40, 48, 72, 80, 120, 160, 240]],
  [/^[ -]minute/, [2, 5, 10, 15, 20, 30, 45, 60, 90, 120]],
  [/^[ -]month/, [2, 3, 4, 6, 9, 12, 18, 24, 36, 48]],
];

/**
 * Three numbers as round as the answer. Its rank is drawn first and the gaps do not depend on it, so any of the four
 * could have been the one from which the others were made.
 */
export function numberDistractors(answer: Mention, setting: NumberSetting, random: Random): string[] | undefined {
  const { landmarks, isAllowed, isConfirmation } = setting;
  const whole = seriesOf(answer, setting);
  // With fewer than two numbers on a side, the answer would stand at that end in one of its two questions.
  if (whole.at(-2) === undefined || whole.at(2) === undefined) return undefined;
  const narrow = lazy(() => narrowSeries(whole, answer, setting));
  // With no room beside a landmark, it gives the answer away. The first question leaves some to the confirmation.
  if (landmarks.length > 0 && narrow().room < (isConfirmation ? 1 : 4)) return undefined;
  const draw = ({ at, gap }: NumberSeries, rank: number): string[] | undefined => {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const widest = gap[1] + (attempt >> 2);
      const offsets = [0];
      while (offsets.length < 4) offsets.push(offsets.at(-1)! + gap[0] + random.int(widest - gap[0] + 1));
      const values = offsets.filter((_, index) => index !== rank).map((offset) => at(offset - offsets[rank]!));
      if (values.includes(undefined)) continue;
      const distractors = values.map((value) => spell(value!, answer));
      if (new Set(distractors).size === distractors.length && distractors.every(isAllowed)) return distractors;
    }
    return undefined;
  };
  const series = landmarks.length > 0 ? narrow() : whole;
  const rank = random.int(4);
  if (!isConfirmation) return draw(series, rank);
  // A confirmation takes another rank where it must. A guess goes for an end, so the middle comes first.
  const middle = 1 + random.int(2);
  let found = draw(series, rank);
  for (const next of [rank, middle, 3 - middle, 0, 3]) found ??= draw(narrow(), next);
  return found;
}

/**
 * The allowed numbers on the answer's side of each landmark: with "born in 1900", anyone rules out a death in 1890. An
 * answer tends to lie near a landmark, so the gaps narrow until three options fit on either side. `room` counts the
 * numbers on the shorter side.
 */
function narrowSeries(
  { at, gap }: NumberSeries,
  answer: Mention,
  { landmarks, isAllowed }: NumberSetting,
): NumberSeries & { room: number } {
  const value = numberIn(answer.text);
  const walk = (direction: number): number[] => {
    const found = new Set<number>();
    for (let steps = 1; steps <= 3 * gap[1] + SPARE_STEPS; steps++) {
      const next = at(direction * steps);
      if (next === undefined || landmarks.some((landmark) => (landmark - value) * (landmark - next) <= 0)) break;
      if (isAllowed(spell(next, answer))) found.add(next);
    }
    return [...found];
  };
  const [below, above] = [walk(-1), walk(1)];
  const room = Math.min(below.length, above.length);
  const widest = Math.min(gap[1], Math.max(1, Math.floor(room / 3)));
  return {
    at: (steps) => (steps < 0 ? below[-steps - 1] : above[steps - 1]),
    gap: [Math.ceil((widest * gap[0]) / gap[1]), widest],
    room,
  };
}

/** Wide enough that knowing the period is enough, and for a recent year narrow enough to leave room above it. */
function yearGaps(age: number): NumberSeries['gap'] {
  const least = Math.max(2, Math.round(Math.min(age / 5, 1.1 * Math.sqrt(Math.max(0, age)))));
  return [least, Math.round(1.8 * least)];
}

/** How far apart the options for a year of this age usually are. */
export function usualYearGap(age: number): number {
  return mean(yearGaps(age));
}

function seriesOf({ text, type }: Mention, { right, latestYear }: NumberSetting): NumberSeries {
  const value = numberIn(text);
  const isBeforeChrist = /^(?: century)? BC/.test(right);
  const even = (step: number, low: number, high: number, gap: NumberSeries['gap']): NumberSeries => ({
    gap,
    at: (steps) => (value + steps * step >= low && value + steps * step <= high ? value + steps * step : undefined),
  });
  if (type === 'century') return even(1, 1, isBeforeChrist ? 30 : 20, [1, 2]);
  if (type === 'decade') return even(10, 1000, Math.max(latestYear, value), [1, 2]);
  if (type === 'year') {
    const age = isBeforeChrist ? latestYear + value : latestYear - value;
    if (age > 600 && value % 100 === 0) return even(100, 100, isBeforeChrist ? 9900 : latestYear, [1, 2]);
    return even(1, 1, isBeforeChrist ? 9999 : Math.max(latestYear, value), yearGaps(age));
  }
  const ceiling = CEILINGS.find(([unit]) => unit.test(right))?.[1] ?? (type === 'age' ? 105 : Number.POSITIVE_INFINITY);
  if (NUMBER_WORDS.includes(text)) return even(1, 2, Math.min(ceiling, NUMBER_WORDS.length - 1), [1, 1]);
  const usual =
    type === 'duration'
      ? USUAL_PERIODS.find(([unit]) => unit.test(right))?.[1].filter((period) => period <= ceiling)
      : undefined;
  if (usual?.includes(value)) return { gap: [1, 1], at: (steps) => usual[usual.indexOf(value) + steps] };
  if (value < 13 && Number.isInteger(value)) return even(1, 2, Math.min(ceiling, 15), [1, 2]);
  return proportionalSeries(text, ceiling);
}

/** Steps of some 4%, each moved to the nearest number that is exactly as round as the answer. */
function proportionalSeries(text: string, ceiling: number): NumberSeries {
  const decimals = text.split('.')[1]?.length ?? 0;
  const digits = Number(text.replace(/\D/g, ''));
  const zeros = /0*$/.exec(String(digits))![0].length;
  const leading = digits / 10 ** zeros;
  const scale = 10 ** (zeros - decimals);
  const within = (value: number): number | undefined => (value > 0 && value <= ceiling ? value : undefined);
  if (leading < 10) {
    // …, 80, 90, 100, 200, …
    const at = (steps: number): number | undefined => {
      const place = leading - 1 + steps;
      const value = ((((place % 9) + 9) % 9) + 1) * scale * 10 ** Math.floor(place / 9);
      return value < (decimals > 0 ? scale : 10) ? undefined : within(value);
    };
    return { at, gap: [1, 2] };
  }
  const endsInFive = leading % 5 === 0;
  if (endsInFive && leading < 200) return { gap: [1, 2], at: (steps) => within((leading + 10 * steps) * scale) };
  const at = (steps: number): number | undefined => {
    const near = Math.round(leading * 1.04 ** steps);
    return within((endsInFive ? near - (near % 10) + 5 : near + Number(near % 5 === 0)) * scale);
  };
  return { at, gap: Number.isFinite(ceiling) ? [4, 7] : [7, 13] };
}

/** Writes a number in the answer's style. */
function spell(value: number, { text, type }: Mention): string {
  if (NUMBER_WORDS.includes(text)) return NUMBER_WORDS[value]!;
  if (type === 'decade') return `${value}s`;
  if (type === 'century') return `${value}${['th', 'st', 'nd', 'rd'][value] ?? 'th'}`;
  const plain = value.toFixed(text.split('.')[1]?.length ?? 0);
  const isGrouped = type !== 'year' && type !== 'form' && !/^\d{4}/.test(text);
  return isGrouped ? plain.replace(/(?<!\.\d*)\B(?=(?:\d{3})+(?!\d))/g, ',') : plain;
}
