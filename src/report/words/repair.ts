import { count, percent } from '../../print/format.js';
import type { BeforeAndAfter, Comparison } from '../../repair/proof/compare.js';
import type { Fault } from '../../repair/proof/harm.js';
import { GROUPS, setOf } from '../../repair/proof/sets.js';
import type { RepairSummary } from '../../repair/summary.js';

export const GROUP_LABELS = { repaired: 'Repaired facts', untrained: 'Gaps held out', known: 'Known facts' };

/** `set` names it in the arms of its answers. */
export type ProofSet = BeforeAndAfter & Partial<Comparison> & { name: string; set: string };

export function repairHeadline(summary: RepairSummary): string {
  const { mode, facts, heldOut, wordings, before, after, chat, tests, model, tuned } = summary;
  const went = ({ before, after }: Omit<BeforeAndAfter, 'change'>): string =>
    `went from ${percent(before.value)} to ${percent(after.value)} right`;
  const repaired = count(facts, 'repaired fact');
  if (chat && chat.repaired.after.n > 0) {
    return `Asked in chat, in words that training never saw, ${repaired} ${went(chat.repaired)}.`;
  }
  if (after.repaired.n > 0) {
    return `On wordings that training never saw, ${repaired} ${went({ before: before.repaired, after: after.repaired })}.`;
  }
  const test = tests.find((one) => one.after.n > 0);
  if (test) return `Asked in chat, ${count(test.after.n, 'question')} of ${test.name} ${went(test)}.`;
  if (facts === 0)
    return tuned ? `Trained ${model} on the given files.` : 'There are no facts of a search to report on.';
  const prepared = `${count(facts, 'fact')} in ${count(wordings.trained, 'wording')} to train on, and ${heldOut} held out.`;
  return mode === 'data-only' ? `Wrote ${prepared}` : `The proof is not complete. There are ${prepared}`;
}

/** Every accuracy that was measured before the repair, by name. */
export function proofSets(summary: RepairSummary): ProofSet[] {
  const { before, after, change, lost, gained, chat, tests, harm, benchmarks, games, isChat, knownIsGeneral } = summary;
  const groups = GROUPS.filter((group) => group !== 'known' || !knownIsGeneral);
  const sets: ProofSet[] = [
    ...(chat && !isChat ? groups : []).map((group) => ({
      ...{ name: `${GROUP_LABELS[group]}, in chat`, set: setOf('chat', group) },
      ...chat![group],
    })),
    ...groups.map((group) => ({
      ...{ name: `${GROUP_LABELS[group]}${chat && !isChat ? ', among options' : ''}`, set: group },
      ...{
        before: before[group],
        after: after[group],
        change: change[group],
        lost: lost[group],
        gained: gained[group],
      },
    })),
    ...tests.map((test) => ({ ...test, set: setOf('test', test.name) })),
    ...(harm
      ? [
          { name: 'General knowledge', set: setOf('check', 'general'), ...harm.general },
          { name: 'Lettered questions', set: setOf('check', 'lettered'), ...harm.lettered },
        ]
      : []),
    ...benchmarks.map((benchmark) => ({ ...benchmark, set: setOf('benchmark', benchmark.name) })),
    ...(games
      ? [
          {
            name: 'Games won',
            set: 'games',
            before: games.before.success,
            after: games.after.success,
            change: games.change,
          },
        ]
      : []),
  ];
  return sets.filter((set) => set.before.n > 0);
}

/** The shares of replies that have a fault, by name. */
export function faultSets({ harm }: RepairSummary): (BeforeAndAfter & Partial<Fault> & { name: string })[] {
  if (!harm) return [];
  const faults = {
    'Loops on repaired facts': harm.loopsOnRepaired,
    'Loops elsewhere': harm.loops,
    'Replies of a few words': harm.collapsed,
    Refusals: harm.refusals,
    'Answers where there is none': harm.inventions,
    [`Choices of letter ${harm.favourite.letter}`]: harm.favourite,
  };
  return Object.entries(faults).flatMap(([name, fault]) => (fault.change.n > 0 ? { name, ...fault } : []));
}

/** The row on the length of replies, before and after, if that was measured. */
export function lengthRows({ harm }: RepairSummary): string[][] {
  const words = harm?.words;
  return words ? [['Words in an everyday reply', words.before.toFixed(0), words.after.toFixed(0)]] : [];
}
