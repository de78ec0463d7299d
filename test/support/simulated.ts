import type { CustomModel, ScoreRequest } from '../../src/index.js';
import { ROOT } from './cli.js';

export const EXAMPLES = `${ROOT}examples/corpus`;

/** A subject whose log-probabilities are a function of the request. An Error fails that one request. */
export function simulatedScorer(scoreOf: (request: ScoreRequest) => number[] | Error, name = 'simulated') {
  const requests: ScoreRequest[] = [];
  const usage = { inputTokens: 1, outputTokens: 0, usd: 0 };
  const model: CustomModel = {
    name,
    async score(batch) {
      const scores = batch.map(scoreOf);
      requests.push(...batch);
      return scores.map((logProbs) =>
        logProbs instanceof Error ? { logProbs: [], error: logProbs.message, usage } : { logProbs, usage },
      );
    },
  };
  return { model, requests };
}
