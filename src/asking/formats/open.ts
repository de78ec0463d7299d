import type { Model, ModelWith } from '../../models/model.js';
import { type QuestionType, typeOf } from '../../record/question-type.js';
import { BLANK, type Wording } from '../../record/wording.js';
import type { Askable, Asker, AskingStyle } from '../asker.js';
import { GAVE_WORDS } from './answered.js';
import { chatRequest, type Exchange, WAY_OUT, written } from './chat.js';
import { paragraphs } from './likelihood.js';

/** Told to give the words of a blank, a small model mostly copies some from the sentence. It does better to restate it. */
const RESTATED: Exchange['examples'] = [
  [
    paragraphs(
      'Write the sentence again with its blank filled in. If you do not know what belongs there, reply "I don\'t know".',
      'Honey\nHoney is made by ____ from the nectar of flowers.',
    ),
    'Honey is made by bees from the nectar of flowers.',
  ],
];

/** An unanswerable question is put as a plain fact is, or its instruction would give it away. */
const WANTED: Partial<Record<QuestionType, string>> = { 'how-to': 'the steps, briefly', list: 'all the items' };

/** Asks without options. */
export function openAsker(model: ModelWith<'generate'>, style: AskingStyle = {}): Asker {
  return {
    batchSize: model.batchSize,
    async ask(questions, watcher) {
      const requests = questions.map((question) =>
        chatRequest(model, style, question, exchange(model, question, style)),
      );
      return (await model.generate(requests, watcher)).map((generation) => ({
        format: 'open',
        ...written(generation),
      }));
    },
  };
}

/** A whole system gets the question as a person would type it. */
function exchange(
  { isSystem, isLocal }: Model,
  { wording, examples = [], probe }: Askable,
  { isBare }: AskingStyle,
): Exchange {
  if (isBare && !isSystem && !wording.cloze) return { examples: [], question: wording.question };
  if (isSystem) {
    return {
      examples: examples.map(({ question, answer }) => [question, answer]),
      question: bareQuestion(wording, probe.fact),
    };
  }
  if (isLocal && wording.cloze && examples.length === 0) {
    const blank = isYear(wording) ? `in the year ${BLANK}` : undefined;
    return { examples: RESTATED, question: blank ? wording.question.replace(`in ${BLANK}`, blank) : wording.question };
  }
  const wanted = WANTED[typeOf(probe.fact)];
  return {
    examples: examples.map((example) => [instructed(example), `Answer: ${example.answer}`]),
    question: instructed(wording, wanted),
    enough: wanted ? undefined : GAVE_WORDS,
  };
}

/** Without the headings of its passage, which would hand a retriever the page. */
export function bareQuestion({ question }: Wording, { title = '' }: { title?: string }): string {
  const titles = ` > ${title} > `;
  // A title may hold brackets itself.
  const ends = [...question.slice(0, title.length + 3).matchAll(/\n|\) /g)];
  const heading = ends.findLast(({ 0: mark, index }) => {
    const parts = question.slice(mark === '\n' ? 0 : 1, index).split(' > ');
    return (mark === '\n' || question.startsWith('(')) && parts.every((part) => titles.includes(` > ${part} > `));
  });
  return heading ? question.slice(heading.index + heading[0].length) : question;
}

function instructed(wording: Wording, answer = 'your answer in a few words'): string {
  const filling = isYear(wording) ? 'the year that fills the blank' : 'the words that fill the blank';
  const wanted = wording.cloze ? filling : answer;
  return paragraphs(wording.question, `Reply with "Answer:" and ${wanted}. ${WAY_OUT}`);
}

/** Without its options, "was born in ____" could as well ask for a place. */
function isYear({ answer, cloze }: Wording): boolean {
  return /^(?:1\d|20)\d\d$/.test(answer) && / in $/.test(cloze?.before ?? '');
}
