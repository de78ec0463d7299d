import { Random } from '../../src/stats/random.js';
import type { MockRequest } from './mock-server.js';
import { jsonLines } from './scratch.js';

const THINGS = ['bridges', 'wells', 'mills', 'towers', 'gardens'];
const FACT = new RegExp(`(Town\\w+) has (\\d+) (${THINGS.join('|')})\\.`, 'g');
const ASKED = new RegExp(`(${THINGS.join('|')})\\b.* (Town\\w+)`);

function townOf(index: number): string {
  return `Town${[...String(index)].map((digit) => 'abcdefghik'[Number(digit)]).join('')}`;
}

function countOf(town: string, thing: string): number {
  return 100 + new Random(town, thing).int(800);
}

/** Made-up documents, as JSON Lines, of one passage with five facts each. */
export function townCorpus(count: number): string {
  return jsonLines(
    Array.from({ length: count }, (_, index) => {
      const title = townOf(index);
      const facts = THINGS.map((thing) => `${title} has ${countOf(title, thing)} ${thing}.`);
      return { id: title, title, text: facts.join(' ') };
    }),
  );
}

/** A benchmark on the same towns, as JSON Lines. */
export function townBenchmark(count: number): string {
  return jsonLines(
    Array.from({ length: count }, (_, index) => ({
      question: `How many wells are in ${townOf(index)}?`,
      options: [0, 1, 2, 3].map((offset) => `${countOf(townOf(index), 'wells') + offset}`),
      answer: 'A',
    })),
  );
}

/** A mock's reply as the writer, as the checker, and as a subject that knows seven facts in ten. */
export function townReply({ body, prompt }: Pick<MockRequest, 'body' | 'prompt'>): string {
  if (body.response_format) return JSON.stringify({ facts: [...prompt.matchAll(FACT)].map(draftOf) });
  const [, thing, town] = ASKED.exec(prompt)!;
  const knows = prompt.includes('Read this first') || new Random(town, thing, 'knows').next() < 0.7;
  const options = [...prompt.matchAll(/^\(?([A-D])\W+(\d+)$/gm)];
  return `Answer: ${options.find(([, , value]) => (Number(value) === countOf(town!, thing!)) === knows)![1]}`;
}

function draftOf([quote, town, answer, thing]: RegExpExecArray) {
  return {
    quote,
    question: `How many ${thing} are in ${town}?`,
    answer,
    wrong: [-21, -13, -4, 6, 15, 27].map((offset) => String(Number(answer) + offset)),
    reworded: ['What is the number of', 'What is the count of', 'What is the total of'].map(
      (opening) => `${opening} ${thing} in ${town}?`,
    ),
  };
}
