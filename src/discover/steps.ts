import { askOnce } from '../asking/ask.js';
import { Confirming, rewordingsOf, settleLeads } from '../asking/confirm.js';
import { dismissedAtStart } from '../asking/dismissals.js';
import type { Examiner } from '../asking/examiner.js';
import { Knowledge } from '../asking/knowledge.js';
import { groupBy } from '../lists.js';
import { count } from '../print/format.js';
import { breathe } from '../progress.js';
import { type Answer, softError } from '../record/answer.js';
import { isGraded, isMiss } from '../record/outcome.js';
import type { Probe } from '../record/probe.js';
import { isFirst, type Question } from '../record/question.js';
import type { Run } from '../runs/run.js';
import { Random } from '../stats/random.js';
import type { Allowance, SearchPlan } from './allowance.js';
import { Background, Pipeline } from './overlap.js';
import { type Observation, type Proposal, type SearchSpace, skipping } from './strategy.js';

/** While two misses are not enough: for each miss, so many prompts are kept from later steps until its verdict is settled. */
const REPEATS_HELD = 2;

type Start = <Result>(work: () => Promise<Result>) => Promise<Result>;

export interface Examiners {
  subject: Examiner;
  checker?: Examiner;
}

export interface Search {
  run: Run;
  space: SearchSpace;
  examiners: Examiners;
  plan: SearchPlan;
}

/** Where the steps begin: at the start of the run, or after what its record holds. */
export interface Outset {
  step: number;
  allowance: Allowance;
  /** The questions of earlier steps, whose facts are not asked again, and their answers. */
  asked: readonly Question[];
  answers: readonly Answer[];
  /** Sees the subject's questions before they are asked. */
  onChosen?(questions: readonly Question[]): void;
  /** Pays for a strategy's own use of these probes, and returns how many of them, from the first, it may use. */
  spend(probes: readonly Probe[]): number;
}

/**
 * The one search loop, for corpus and graph. Each step asks some uniformly drawn probes and some that the strategy
 * chose, and confirms the misses while the next step goes on. Steps are observed in order, a fixed number of steps
 * behind, so nothing depends on when answers arrive.
 */
export async function takeSteps({ run, space, examiners, plan }: Search, outset: Outset): Promise<void> {
  const { allowance } = outset;
  const firsts = outset.answers.filter(isFirst);
  const tally = { done: outset.asked.length, misses: firsts.filter(isMiss).length };
  const onAnswers = (answers: Answer[]): void => {
    tally.done += answers.length;
    tally.misses += answers.filter((answer) => isFirst(answer) && isMiss(answer)).length;
    run.onProgress({
      phase: 'Asking',
      done: tally.done,
      total: plan.budget,
      detail: count(tally.misses, 'miss', 'misses'),
    });
  };
  const spend = (probes: readonly Probe[]): number => {
    const granted = outset.spend(probes);
    tally.done += granted;
    return granted;
  };

  const [isDismissed, asked] = [dismissedAtStart(run), new Set(outset.asked.map(({ probe }) => probe.fact.id))];
  const isSkipped = (probe: Probe): boolean => isDismissed(probe) || asked.has(probe.fact.id);
  const arms = space.begin();
  const baseline = skipping(isSkipped, arms.baseline(new Random(run.seed, 'baseline'), allowance.baselineQuota));
  const strategy = skipping(
    isSkipped,
    await arms.search({ random: new Random(run.seed, 'search'), budget: plan.budget, spend }),
  );
  if (firsts.length > 0) await strategy.observe(toObservations(firsts, () => false));

  const background = new Background();
  const steps = new Pipeline();
  const now: Start = (work) => background.add(work());
  const afterMiss: Start = plan.isInRounds ? (work) => background.add(steps.nextRound().then(work)) : now;
  const ask = (questions: Question[], start: Start): Promise<Answer[]> => {
    outset.onChosen?.(questions);
    return start(() => askOnce(run, examiners.subject, questions, { retryFailed: true, onAnswers }));
  };
  const wordings = plan.confirm ? (plan.wordings ?? 1) : 1;
  const parts = {
    run,
    ask: (questions: Question[]) => ask(questions, afterMiss),
    checker: examiners.checker,
    wordings,
  };
  const knowledge = new Knowledge().add(outset.answers);
  let needsRepeats = true;

  /** One step, from asking to confirming. Each `yield` lets the loop choose another step meanwhile. */
  async function* follow(questions: Question[]): AsyncGenerator<void> {
    const asking = ask(questions, now);
    for (let behind = 0; behind < plan.overlap; behind++) yield;
    const all = await asking;
    const [answers, reworded] = [all.filter(isFirst), all.filter((answer) => !isFirst(answer))];
    await strategy.observe(toObservations(all, ({ purpose }) => purpose === 'search'));
    // A failed call holds a confirmation's place whatever it gives when asked again, so a resume takes the same path.
    const unsettled = answers.filter((answer) => isMiss(answer) || answer.outcome === 'failed' || answer.isRetry);
    allowance.settle(answers.length - unsettled.length, []);
    const confirming = new Confirming(parts, answers.filter(isMiss));
    confirming.add(reworded);
    yield* confirming.reword((size) => allowance.lend(size));
    const unknown = unsettled.filter((answer) => !confirming.isRecalled(answer));
    const misses = allowance.settle(unsettled.length, unknown).filter(isMiss);
    // A round's steps are so large that the next could take the whole budget before these turn out to need repeats.
    const reserve = allowance.reserve(needsRepeats || plan.isInRounds ? REPEATS_HELD * unknown.length : 0);
    const confirmed = background.add(confirming.confirm(misses));
    yield;
    await confirmed;
    const seen = (): Answer[] => [...new Set([...all, ...confirming.later])].filter(({ isRetry }) => !isRetry);
    needsRepeats = settleLeads(run, misses, knowledge.copy().add(seen()));
    yield* confirming.repeat(reserve.take);
    reserve.release();
    knowledge.add(seen());
    afterMiss(() => confirming.check());
  }

  const propose = async (size: number): Promise<Proposal[]> => {
    const proposals = await strategy.propose(size);
    if (proposals.length > 0 || steps.isEmpty) return proposals;
    // The strategy may only be waiting for answers.
    await steps.finish();
    return strategy.propose(size);
  };

  const spare: Proposal[] = [];
  const choose = async (size: number): Promise<Proposal[]> => {
    if (!plan.sharesLastChoice || (size === plan.stepSize && spare.length === 0)) return propose(size);
    if (spare.length === 0) spare.push(...(await propose(Math.max(size, allowance.mostSearchCount()))));
    return spare.splice(0, size);
  };

  try {
    for (let step = outset.step; ; step++) {
      const place = (arm: 'baseline' | 'search', proposals: Proposal[]): Question[] =>
        allowance.admit(arm, proposals).map(({ probe, parent }) => ({
          probe,
          wording: probe.wordings[0],
          purpose: arm,
          arm,
          step,
          turn: 0,
          parent,
        }));
      // Also when none is due, since the first call sets the baseline's sample aside.
      const questions = place('baseline', await baseline.propose(allowance.baselineCount()));
      const isOpening = step === 0 && plan.opening !== undefined && questions.length > 0;
      const chosen = isOpening ? 0 : allowance.searchCount();
      const searched = chosen > 0 ? place('search', await choose(chosen)) : [];
      const rewordings = searched.flatMap((first) => rewordingsOf(first, plan.searchWordings ?? 1));
      allowance.admitRewordings(rewordings.length);
      questions.push(...searched, ...rewordings);
      // A search that has just run out leaves the baseline to finish, and an answer may give back room.
      const isOver = questions.length === 0 && (chosen === 0 || allowance.baselineCount() === 0);
      if (isOver && steps.isEmpty) break;

      if (questions.length > 0) steps.add(follow(questions));
      await (plan.overlap > 0 || plan.isInRounds ? steps.advance() : steps.finish());
      background.throwIfFailed();
      await breathe(run.signal);
    }
  } finally {
    steps.beginRound();
    await background.settled();
  }
  background.throwIfFailed();
}

function toObservations(answers: readonly Answer[], isProposed: (answer: Answer) => boolean): Observation[] {
  const graded = answers.filter((answer) => isGraded(answer) && !answer.isRetry);
  const reworded = groupBy(
    graded.filter((answer) => !isFirst(answer)),
    ({ probe }) => probe.id,
  );
  return graded.filter(isFirst).map((answer) => ({
    probe: answer.probe,
    isProposed: isProposed(answer),
    isBaseline: answer.arm === 'baseline',
    isMiss: isMiss(answer),
    rewordings: reworded.get(answer.probe.id)?.map(isMiss),
    error: softError(answer),
    answer,
  }));
}
