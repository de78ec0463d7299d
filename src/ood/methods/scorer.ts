import type { Trace } from '../../models/model.js';
import { mean } from '../../stats/sums.js';
import { meanOf, shrunkCovariance } from './covariance.js';
import { distance, fullGaussian, type Gaussian } from './gaussian.js';
import { type OodMethod, VOLATILITY_METHODS } from './names.js';
import { fitVolatility, type Volatility, volatility } from './volatility.js';

type States = 'promptStates' | 'replyStates';

/** A method that was fitted to in-distribution traces, as plain data. */
export type Scorer =
  | { kind: 'msp' | 'perplexity' | 'mc-dropout' }
  | ({ kind: 'volatility' } & Volatility)
  | { kind: 'embedding'; states: States; gaussian: Gaussian }
  | { kind: 'combined'; members: Member[] };

/** A scorer, with the mean and standard deviation of its log score on inputs that it was not fitted to. */
interface Member {
  scorer: Scorer;
  centre: number;
  spread: number;
}

const COMBINED_METHODS: readonly OodMethod[] = ['input-embedding', 'output-embedding'];
const TINY = 1e-6;

/** Why a method cannot score this model's traces, if it cannot. */
export function obstacleTo(method: OodMethod, trace: Trace): string | undefined {
  if (method === 'mc-dropout' && !trace.dropoutLogProbs) return 'the model has no dropout';
  const order = VOLATILITY_METHODS.get(method)?.order;
  return order !== undefined && trace.replyStates.length < order + 2 ? `it takes ${order + 2} layers` : undefined;
}

export function fitScorer(method: OodMethod, traces: readonly Trace[]): Scorer {
  switch (method) {
    case 'msp':
    case 'perplexity':
    case 'mc-dropout':
      return { kind: method };
    case 'input-embedding':
      return fitEmbedding('promptStates', traces);
    case 'output-embedding':
      return fitEmbedding('replyStates', traces);
    case 'combined':
      return { kind: 'combined', members: COMBINED_METHODS.map((member) => fitMember(member, traces)) };
    default: {
      const { order, variant } = VOLATILITY_METHODS.get(method)!;
      const trajectories = traces.map((trace) => trace.replyStates);
      return { kind: 'volatility', ...fitVolatility(trajectories, order, variant) };
    }
  }
}

export function scoreTrace(scorer: Scorer, trace: Trace): number {
  switch (scorer.kind) {
    // Decoding is greedy, so each token's probability is the largest of its softmax.
    case 'msp':
      return 1 - mean(trace.logProbs.map(Math.exp));
    case 'perplexity':
      return Math.exp(-mean(trace.logProbs));
    case 'mc-dropout':
      return mean(trace.logProbs.map((_, token) => variance(trace.dropoutLogProbs!.map((pass) => pass[token]!))));
    case 'volatility':
      return volatility(scorer, trace.replyStates);
    case 'embedding':
      return distance(scorer.gaussian, trace[scorer.states].at(-1)!);
    case 'combined':
      return mean(scorer.members.map(({ scorer, centre, spread }) => (logScore(scorer, trace) - centre) / spread));
  }
}

/** Sets every fourth item aside. */
export function setQuarterAside<Item>(items: readonly Item[]): { kept: Item[]; aside: Item[] } {
  return { kept: items.filter((_, index) => index % 4 !== 0), aside: items.filter((_, index) => index % 4 === 0) };
}

function fitEmbedding(states: States, traces: readonly Trace[]): Scorer {
  const embeddings = traces.map((trace) => trace[states].at(-1)!);
  return { kind: 'embedding', states, gaussian: fullGaussian(meanOf(embeddings), shrunkCovariance(embeddings)) };
}

/** A Gaussian's own examples lie far closer to it than fresh ones, so a member's scale comes from a trial fit. */
function fitMember(method: OodMethod, traces: readonly Trace[]): Member {
  const { kept, aside } = setQuarterAside(traces);
  const trial = fitScorer(method, kept);
  const scores = aside.map((trace) => logScore(trial, trace));
  return { scorer: fitScorer(method, traces), centre: mean(scores), spread: Math.sqrt(variance(scores)) + TINY };
}

function logScore(scorer: Scorer, trace: Trace): number {
  return Math.log(scoreTrace(scorer, trace) + TINY);
}

function variance(values: readonly number[]): number {
  const centre = mean(values);
  return mean(values.map((value) => (value - centre) ** 2));
}
