import type { ModelWith, Scores } from '../models/model.js';
import { argmax, softmax } from '../stats/sums.js';
import type { Asker, Question, Reply } from './asker.js';

interface Scored {
  context: string;
  continuations: string[];
}

/** Lets the model choose the option that it finds most likely. */
export function likelihoodAsker(model: ModelWith<'score'>): Asker {
  return {
    batchSize: model.batchSize,
    async ask(questions, watcher) {
      const requests = questions.map(scoredText);
      const scores = await model.score(requests, watcher);
      return questions.map(({ wording }, index) => grade(requests[index]!, scores[index]!, wording.answer));
    },
  };
}

/** The space before an option goes with the option, as it does in a tokeniser's vocabulary. */
export function scoredText({ wording, reading }: Pick<Question, 'wording' | 'reading'>): Scored {
  const { before, after } = wording.cloze ?? { before: `Question: ${wording.question}\nAnswer: `, after: '' };
  const stem = before.replace(/ $/, '');
  return {
    context: reading === undefined ? stem : `${reading}\n\n${stem}`,
    continuations: wording.options.map((option) => `${before.slice(stem.length)}${option}${after}`),
  };
}

function grade(scored: Scored, { logProbs, error }: Scores, answer: number): Reply {
  if (error !== undefined) return { outcome: 'failed', chosen: null, error, ...scored };
  const chosen = argmax(logProbs);
  return { outcome: chosen === answer ? 'correct' : 'wrong', chosen, probabilities: softmax(logProbs), ...scored };
}
