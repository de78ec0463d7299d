import { expect, test } from 'vitest';
import { disagreementOf, statementOf } from './disagreement.js';
import { StatementIndex } from './statement-index.js';

const townOf = (number) => `Town${[...String(number)].map((digit) => 'abcfghiklm'[digit]).join('')}`;

function statement(sentence, question, answer) {
  return statementOf(sentence, { probe: { fact: { answer, aliases: [] } }, wording: { question } });
}

test.each([
  ['within', (town, count) => `The old bridge of ${town} is ${count} metres long.`],
  ['first in', (town, count) => `${town} has an old bridge that is ${count} metres long.`],
])('of 500 pages on one template, with the name %s the sentence, only those on its town are compared', (_, fill) => {
  const statements = [...Array(50).keys()].map((number) =>
    statement(fill(townOf(number), 40), `How long is the old bridge of ${townOf(number)}?`, '40 metres'),
  );
  const index = new StatementIndex(statements, () => '40 metres');
  const pages = [...Array(500).keys()].map((number) => fill(townOf(number), 70));
  const disagreeing = pages.flatMap((page) =>
    statements.filter((one) => disagreementOf(one, page)).map((one) => [page, one]),
  );
  expect(disagreeing).toHaveLength(50);
  expect(pages.flatMap((page) => [...index.pairs(page)])).toEqual(disagreeing);
});

test('a statement with no name and no word of its question is still compared', () => {
  const own = statement('Travellers may claim 40 euros for meals.', 'What is the allowance?', '40 euros');
  const other = 'Travellers may claim 35 euros for meals.';
  const pairs = new StatementIndex([own], () => '40 euros').pairs(`Keep each receipt. ${other} ${own.sentence}`);
  expect([own.fixed, [...pairs]]).toEqual([[], [[other, own]]]);
});
