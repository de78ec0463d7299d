import { countDismissed, loadAnswers, loadConflictingAnswers } from '../asking/answers.js';
import { type GradingSummary, summariseGrading } from '../asking/doubt.js';
import { bareQuestion } from '../asking/formats/open.js';
import { countMisses, type Misses, type PositionBias, positionBias } from '../asking/habits.js';
import { Knowledge, luckOf, tallyOf } from '../asking/knowledge.js';
import type { JudgedMiss, Verdict } from '../asking/verdict.js';
import { judgeMisses } from '../asking/verdict.js';
import { groupBy } from '../lists.js';
import { Ledger, type RunUsage } from '../models/usage.js';
import type { Answer } from '../record/answer.js';
import { softError } from '../record/answer.js';
import type { Place, Source } from '../record/fact.js';
import { edgeOf, sourceOf } from '../record/fact.js';
import { countOutcomes, isMiss, type Outcome } from '../record/outcome.js';
import { isBudgeted, isFirst } from '../record/question.js';
import { byType, type QuestionType } from '../record/question-type.js';
import { optionsOf } from '../record/wording.js';
import { type Rate, rate } from '../stats/rate.js';
import { mean, sum } from '../stats/sums.js';
import { defineNote } from '../store/notes.js';
import type { RunStatus, StoredRun } from '../store/runs.js';
import type { Store } from '../store/store.js';
import { type CausesSummary, sourcedIn, summariseCauses } from './causes/summary.js';
import { spentNote } from './charges.js';
import { type CorpusSummary, summariseCorpus } from './corpus/record.js';
import { type SeaSummary, summariseSea } from './corpus/sea-summary.js';
import { type GraphSummary, summariseGraph } from './graph/summary.js';
import { type OpenBookSummary, summariseOpenBook } from './open-book.js';
import type { DiscoverSettings } from './options.js';
import { type NoGain, summariseNoGain } from './prospects.js';
import { type Arms, compareArms, errorRateOf } from './rates.js';
import { summariseWhere, type WhereSummary } from './where/summary.js';

export interface Gap {
  probe: string;
  kind: string;
  source: Source;
  /** Where the evidence's passage begins in its file, if that is known. */
  place?: Place;
  question: string;
  /** What the subject answered. Null when it abstained. */
  given: string | null;
  expected: string;
  evidence: string;
}

export interface DiscoverSummary extends WhereSummary, CausesSummary, Arms {
  kind: 'discover';
  run: string;
  status: RunStatus;
  /** Why the run ended early, if it did. */
  message: string | null;
  model: string;
  /** `cloze`, the model that wrote the probes, `suite`, or `writer:` and the name of a writer of the caller's own. */
  writer: string;
  checker: string | null;
  strategy: string;
  budget: number;
  /** The prompts that the subject answered or scored closed-book. */
  asked: number;
  outcomes: Record<Outcome, number>;
  /** The error rate of guessing. */
  chance: number;
  /** Whether the random probes that the subject attempted are so near chance that it does not know this material. */
  isNearChance: boolean;
  /** Set where the search could not gain on a random draw. */
  noGain: NoGain | null;
  /** With options: the share of random facts that the subject does not know, without its lucky guesses and its slips. */
  unknownShare: Rate | null;
  /** Of the grades behind `errorRate`. */
  grading: GradingSummary;
  byKind: Record<string, Arms>;
  /** By the type of question. `byKind` divides plain facts further. */
  byType: Partial<Record<QuestionType, Arms>>;
  /** The number of confirmed gaps. */
  gaps: number;
  /** How many of them are expected to be facts that the subject knows, and slipped on each time. */
  falseGaps: number;
  /** What became of the first misses. `removed` is the share of the decided ones that are no gaps. */
  confirmation: { misses: number; recalled: number; unfair: number; open: number; removed: Rate };
  /** How many gaps were missed in other words, and how many only in a repeat of the same sentence. */
  confirmedBy: { otherWords: number; repetition: number };
  /** The gaps that the subject was surest of, from different sources. */
  worstGaps: Gap[];
  /** How the first answers missed. */
  misses: Misses;
  /** Null when no lettered options were shown. */
  positionBias: PositionBias | null;
  /** With `openBook`: what retrieval does for the gaps. */
  openBook?: OpenBookSummary;
  corpus?: CorpusSummary;
  graph?: GraphSummary;
  /** With `seaError: 'all'`: the figures of that method's paper. */
  sea?: SeaSummary;
  /** How many probes were dismissed after they were asked. They are in no figure. */
  dismissed: number;
  usage: RunUsage;
}

const WORST_GAPS = 5;

/** The checker's name. */
export const checkerNote = defineNote<string>('checker');

export function summariseDiscovery(store: Store, run: StoredRun<DiscoverSettings>): DiscoverSummary {
  const answers = loadAnswers(store, run.id);
  const [own, first] = [answers.filter(isBudgeted), answers.filter(isFirst)];
  const paid = [...own, ...loadConflictingAnswers(store, run.id).filter(isBudgeted)];
  const misses = judgeMisses(store, run.id, answers);
  const judged = (wanted: Verdict): JudgedMiss[] => misses.filter(({ verdict }) => verdict === wanted);
  const [gaps, recalled, unfair] = [judged('gap'), judged('recalled').length, judged('unfair').length];
  const where = summariseWhere(store, run, first, gaps);
  const armsOf = (some: readonly Answer[]): Arms => compareArms(some, where.where?.isWhole);
  const arms = armsOf(first);
  const baseline = first.filter(({ purpose }) => purpose === 'baseline' || where.where?.isWhole);
  const chance = run.settings.format === 'open' ? 1 : mean(first.map((answer) => 1 - luckOf(answer)));
  const knowledge = new Knowledge().add(own);
  const tallies = groupBy(gaps, ({ asked }) => JSON.stringify(tallyOf(asked)));
  const reworded = gaps.filter(isReworded).length;
  const kinds = [...groupBy(first, ({ probe }) => probe.fact.kind)].sort(([, a], [, b]) => b.length - a.length);
  return {
    kind: 'discover',
    run: run.id,
    status: run.status,
    message: run.message,
    model: String(run.settings.model),
    writer: run.settings.suite ? 'suite' : String(run.settings.writer),
    checker: checkerNote(store, run.id).get() ?? null,
    strategy: run.settings.strategy,
    budget: run.settings.budget,
    asked: paid.length + (spentNote(store, run.id).get() ?? 0),
    outcomes: countOutcomes(paid),
    ...arms,
    chance,
    isNearChance: isNearChance(errorRateOf(baseline.filter(({ outcome }) => outcome !== 'abstained')), chance),
    noGain: summariseNoGain(store, run.id),
    unknownShare: baseline.some((answer) => luckOf(answer) > 0) ? knowledge.unknownShare('baseline') : null,
    grading: summariseGrading(baseline),
    byKind: Object.fromEntries(kinds.map(([kind, ofKind]) => [kind, armsOf(ofKind)])),
    byType: byType(first, armsOf),
    ...where,
    gaps: gaps.length,
    falseGaps: sum(
      [...tallies.values()].map((alike) => alike.length * (1 - knowledge.unknown(tallyOf(alike[0]!.asked)))),
    ),
    confirmation: {
      misses: misses.length,
      recalled,
      unfair,
      open: judged('open').length,
      removed: rate(recalled + unfair, recalled + unfair + gaps.length),
    },
    confirmedBy: { otherWords: reworded, repetition: gaps.length - reworded },
    worstGaps: worstOf(gaps).map(toGap),
    ...summariseCauses(store, run.id, first, gaps),
    misses: countMisses(first, sourcedIn(store, run.id)),
    positionBias: positionBias(own),
    openBook: run.settings.openBook ? summariseOpenBook(store, run.id, answers) : undefined,
    corpus: summariseCorpus(store, run.id, first),
    graph: summariseGraph(store, run.id, first, gaps),
    sea: summariseSea(own, run.settings),
    dismissed: countDismissed(store, run.id),
    usage: new Ledger(store, run.id).total(),
  };
}

/** Within ten points of guessing, on enough answers, and not clearly more than five points better. */
function isNearChance({ n, value, interval: [, high] }: Rate, chance: number): boolean {
  return n >= 20 && value >= chance - 0.1 && high >= chance - 0.05;
}

/** Whether it was missed again in a question that does not hold the first one word for word. */
function isReworded({ miss, asked }: JudgedMiss): boolean {
  const stem = bareQuestion(miss.wording, miss.probe.fact);
  return asked.some((answer) => isMiss(answer) && !answer.wording.question.includes(stem));
}

function worstOf(gaps: readonly JudgedMiss[]): Answer[] {
  const sureness = (answer: Answer): number =>
    answer.probabilities?.[answer.chosen ?? 0] ?? softError(answer) * Number(answer.outcome === 'wrong');
  const severity = ({ miss, confirmation }: JudgedMiss): number => sureness(miss) + sureness(confirmation!);
  const ranked = gaps.toSorted((a, b) => severity(b) - severity(a)).map(({ miss }) => miss);
  const bySource = groupBy(ranked, ({ probe: { fact } }) => edgeOf(fact)?.relation ?? sourceOf(fact));
  return [...bySource.values()].slice(0, WORST_GAPS).map(([worst]) => worst!);
}

export function toGap({ probe, wording, chosen, text, outcome }: Answer): Gap {
  const { origin } = probe.fact;
  return {
    probe: probe.id,
    kind: probe.fact.kind,
    source: sourceOf(probe.fact),
    ...(origin.type === 'passage' && origin.place && { place: origin.place }),
    question: wording.question,
    given:
      outcome === 'abstained' ? null : (optionsOf(wording)[chosen ?? -1] ?? text?.replace(/^Answer: /, '') ?? null),
    expected: wording.answer,
    evidence: probe.fact.evidence,
  };
}
