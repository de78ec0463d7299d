import { loadAnswers } from '../../asking/answers.js';
import type { Corpus } from '../../corpus/corpus.js';
import { capitalise } from '../../english/words.js';
import { groupBy } from '../../lists.js';
import type { Answer } from '../../record/answer.js';
import { isCorrect } from '../../record/outcome.js';
import { Comparer } from '../../repair/proof/compare.js';
import { armOf } from '../../repair/proof/sets.js';
import type { RepairSummary } from '../../repair/summary.js';
import type { Block, Link } from '../page.js';
import { proofSets } from '../words/repair.js';
import { answersTable } from './answers.js';
import type { Entry } from './frame.js';

/** In the order in which they are listed. */
const CHANGES = ['Lost', 'Gained', 'Still missed', 'Still right', 'Not compared'] as const;
type Change = (typeof CHANGES)[number];

/** To the questions of the set with this name that changed so. */
export function linkToChanged(name: string, change: 'Lost' | 'Gained', text: string): Link {
  return { facet: 'Result', value: change, within: { Set: name }, text };
}

/** Each question with its answers before and after. */
export function repairAnswers(entry: Entry<RepairSummary>, corpus: Corpus | undefined): Block[] {
  const { store, run, summary } = entry;
  const answers = loadAnswers(store, run.id);
  const names = new Map(proofSets(summary).map(({ set, name }) => [set, name]));
  const setOf = ({ arm }: Answer): string => arm.slice(arm.indexOf(':') + 1);
  const keyOf = (answer: Answer): string => `${setOf(answer)}/${answer.probe.id}/${answer.turn}`;
  const nameOf = (answer: Answer): string => names.get(setOf(answer)) ?? capitalise(setOf(answer).replace(':', ': '));
  const inRound = (round: number): Answer[] => answers.filter(({ arm }) => arm.startsWith(armOf(round, '')));
  const earlier = new Map(inRound(0).map((answer) => [keyOf(answer), answer]));
  const earlierOf = (answer: Answer): Answer | undefined => earlier.get(keyOf(answer));
  const last = Math.max(1, summary.rounds.length);
  const comparer = new Comparer(
    groupBy(answers, ({ arm }) => arm),
    last,
  );
  const pairs = [...names.keys()].flatMap((set) => comparer.gradedPairs(set));
  const compared = new Map(pairs.map(([before, after]) => [after, before]));
  const changeOf = (answer: Answer): Change => {
    const was = compared.get(answer);
    if (!was) return 'Not compared';
    if (isCorrect(answer)) return isCorrect(was) ? 'Still right' : 'Gained';
    return isCorrect(was) ? 'Lost' : 'Still missed';
  };
  const byChange = groupBy(inRound(last), changeOf);
  return answersTable(entry, {
    answers: CHANGES.flatMap((change) => byChange.get(change) ?? []),
    facets: { Result: changeOf, Set: nameOf },
    tags: ['Set'],
    corpus,
    earlierOf,
  });
}
