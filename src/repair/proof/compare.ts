import { clusterOf } from '../../evaluate/summary.js';
import { groupBy } from '../../lists.js';
import type { Answer } from '../../record/answer.js';
import { isCorrect, isGraded } from '../../record/outcome.js';
import { optionsOf } from '../../record/wording.js';
import { type Difference, pairedDifference } from '../../stats/paired.js';
import { clusteredRate, type Rate } from '../../stats/rate.js';
import { armOf } from './sets.js';

/** A share of the same questions before and after, and the paired difference. */
export interface BeforeAndAfter {
  before: Rate;
  after: Rate;
  change: Difference;
}

/** Questions whose outcome changed in one direction, with the first few. */
export interface Changed {
  count: number;
  examples: { question: string; answer: string; before: string; after: string }[];
}

/** The change is what is left when these two are set against each other. */
export interface Comparison extends BeforeAndAfter {
  lost: Changed;
  gained: Changed;
}

export type Pair = [before: Answer, after: Answer];

const EXAMPLES = 5;

/** A run's answers to the questions of its proof, for one round. */
export class Comparer {
  constructor(
    private readonly byArm: ReadonlyMap<string, Answer[]>,
    private readonly round: number,
  ) {}

  /** The answers that are compared for accuracy: the first was graded, and the second did not fail. */
  gradedPairs(set: string): Pair[] {
    return this.pairs(set).filter(([before]) => isGraded(before));
  }

  has(set: string): boolean {
    return this.byArm.has(armOf(0, set));
  }

  /** The questions of a set that have a response both times. */
  pairs(set: string): Pair[] {
    const keyOf = ({ probe, turn }: Answer): string => `${probe.id}/${turn}`;
    const was = new Map(this.answered(0, set).map((answer) => [keyOf(answer), answer]));
    return this.answered(this.round, set).flatMap((after): Pair[] => {
      const before = was.get(keyOf(after));
      return before ? [[before, after]] : [];
    });
  }

  /** An answer that the model could give before, and now refuses or garbles, is a miss. */
  accuracy(set: string): Comparison {
    const pairs = this.gradedPairs(set);
    const after = new Set([...this.answered(this.round, set).filter(isGraded), ...pairs.map(([, answer]) => answer)]);
    return {
      ...compare(pairs, isCorrect),
      before: clusteredRate(this.answered(0, set).filter(isGraded), isCorrect, clusterOf),
      after: clusteredRate([...after], isCorrect, clusterOf),
    };
  }

  private answered(round: number, set: string): Answer[] {
    return (this.byArm.get(armOf(round, set)) ?? []).filter(({ outcome }) => outcome !== 'failed');
  }
}

/** How often something holds of an answer. The wordings of a fact, and the facts of a passage, are one cluster. */
export function compare(pairs: readonly Pair[], holds: (answer: Answer) => boolean): Comparison {
  const differenceOf = ([before, after]: Pair): number => Number(holds(after)) - Number(holds(before));
  const clusters = [...groupBy(pairs, ([before]) => clusterOf(before)).values()];
  const rateOf = (side: 0 | 1): Rate =>
    clusteredRate(
      pairs.map((pair) => pair[side]),
      holds,
      clusterOf,
    );
  const changed = (difference: number): Changed => {
    const own = pairs.filter((pair) => differenceOf(pair) === difference);
    const examples = own.slice(0, EXAMPLES).map(([before, after]) => {
      const { question, answer } = before.wording;
      return { question, answer, before: said(before), after: said(after) };
    });
    return { count: own.length, examples };
  };
  return {
    ...{ before: rateOf(0), after: rateOf(1), change: pairedDifference(clusters.map((own) => own.map(differenceOf))) },
    ...{ lost: changed(-1), gained: changed(1) },
  };
}

function said({ text, wording, chosen }: Answer): string {
  return text ?? optionsOf(wording)[chosen ?? -1] ?? '';
}
