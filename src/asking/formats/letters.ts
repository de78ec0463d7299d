import { LETTERS } from '../../grading/letters.js';
import type { ModelWith } from '../../models/model.js';
import { BENCHMARK } from '../../record/fact.js';
import type { Askable, Asker, AskingStyle } from '../asker.js';
import { GAVE_LETTER } from './answered.js';
import { chatRequest, type Exchange, WAY_OUT, written } from './chat.js';
import { paragraphs, type Scored, scored } from './likelihood.js';
import { type Layout, layOut, letteredText } from './rotation.js';

export const INSTRUCTION = 'Reply with "Answer:" and the letter of the right option.';

/** Shows lettered options, and has the model write its choice. */
export function letteredAsker(model: ModelWith<'generate'>, style: AskingStyle = {}): Asker {
  const { order = 'rotated' } = style;
  return {
    batchSize: model.batchSize,
    async ask(questions, watcher) {
      const layouts = questions.map((question) => layOut(question, order));
      const requests = questions.map((question, index) =>
        chatRequest(model, style, question, exchange(question, layouts[index]!, order)),
      );
      const generations = await model.generate(requests, watcher);
      return generations.map((generation, index) => ({
        format: 'letters',
        ...written(generation),
        order: layouts[index]!.indexes,
      }));
    },
  };
}

/** Shows lettered options, and scores each letter. This is the protocol of MMLU (Hendrycks et al. 2021). */
export function letterLikelihoodAsker(model: ModelWith<'score'>, style: AskingStyle = {}): Asker {
  const orderOf = ({ probe }: Askable): AskingStyle['order'] =>
    style.order ?? (probe.fact.kind === BENCHMARK ? 'given' : 'rotated');
  return {
    batchSize: model.batchSize,
    async ask(questions, watcher) {
      const layouts = questions.map((question) => layOut(question, orderOf(question)));
      const requests = questions.map((question, index) =>
        scoredLetters(question, layouts[index]!, { ...style, order: orderOf(question) }),
      );
      const scores = await model.score(requests, watcher);
      return layouts.map(({ indexes }, index) => {
        const byPlace = scored(requests[index]!, scores[index]!);
        const inWordingOrder = <Value>(values?: Value[]): Value[] | undefined =>
          values?.map((_, option) => values[indexes.indexOf(option)]!);
        return {
          ...byPlace,
          format: 'letter-likelihood',
          order: indexes,
          probabilities: inWordingOrder(byPlace.probabilities),
          continuations: inWordingOrder(byPlace.continuations),
        };
      });
    },
  };
}

function solvedExamples({ examples = [] }: Askable, order: AskingStyle['order']): Exchange['examples'] {
  return examples.map((wording) => {
    const layout = layOut({ wording }, order);
    return [letteredText(wording, layout), LETTERS[layout.answer]!];
  });
}

function exchange(question: Askable, layout: Layout, order: AskingStyle['order']): Exchange {
  const instruction = question.probe.fact.kind === BENCHMARK ? INSTRUCTION : `${INSTRUCTION} ${WAY_OUT}`;
  return {
    examples: solvedExamples(question, order).map(([text, letter]) => [
      paragraphs(text, instruction),
      `Answer: ${letter}`,
    ]),
    question: paragraphs(letteredText(question.wording, layout), instruction),
    enough: GAVE_LETTER,
  };
}

function scoredLetters(question: Askable, layout: Layout, { system, order }: AskingStyle): Scored {
  const { wording, reading } = question;
  const solved = solvedExamples(question, order).map(([text, letter]) => `${text}\nAnswer: ${letter}`);
  return {
    context: paragraphs(system, wording.preamble, ...solved, reading, `${letteredText(wording, layout)}\nAnswer:`),
    continuations: layout.options.map((_, place) => ` ${LETTERS[place]}`),
  };
}
