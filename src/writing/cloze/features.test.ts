import { expect, test } from 'vitest';
import { openLibrary } from '../../../test/support/library.js';
import { jsonLines, scratch } from '../../../test/support/scratch.js';
import { articleReader } from './article.js';
import { featuresOf } from './features.js';
import type { Blanked } from './hints/blanked.js';
import { surveyLibrary } from './survey.js';

const documents = [
  { title: 'Zorvik', text: 'Zorvik is a harbour town of fishermen.' },
  { title: 'Mozart', text: 'Mozart wrote operas.' },
  ...Array.from({ length: 12 }, (_, at) => ({
    title: `Port ${at}`,
    text: `This harbour town of fishermen in Norway was founded in ${1600 + at}.`,
  })),
  ...Array.from({ length: 40 }, (_, at) => ({
    title: `Vine ${at}`,
    text: `Grapes ripen early in Chile, by ${1800 + at}.`,
  })),
];

async function hintsOf(title: string, before: string, blanks: Blanked['blank'][]) {
  const { library, passages } = await openLibrary(scratch({ 'towns.jsonl': jsonLines(documents) }), scratch());
  const passage = passages.find(({ titlePath }) => titlePath[0] === title)!;
  const setting = { survey: await surveyLibrary(library), article: articleReader(library)(passage), passage, title };
  return blanks.map((blank) => featuresOf({ blank, statement: { before, after: '.' } }, setting));
}

const year = (text: string) => ({ text, kind: 'date' as const, type: 'year' });
const country = (text: string) => ({ text, kind: 'name' as const, type: 'country' });

test('an answer that is usual for its topic looks easier than a commoner one from elsewhere', async () => {
  const [usual, unusual] = await hintsOf('Zorvik', 'Zorvik lies in ', ['Norway', 'Chile'].map(country));
  expect(usual['name:answerNearby']).toBeGreaterThan(0);
  expect(unusual['name:answerNearby']).toBeLessThan(0);
  expect(usual.ease).toBeGreaterThan(unusual.ease);
});

test('a year looks easier in the period of its topic than just outside it', async () => {
  const [within, outside] = await hintsOf('Zorvik', 'Zorvik was founded in ', ['1605', '1640'].map(year));
  expect(within['date:usualPeriod']).toBeGreaterThan(0);
  expect(outside['date:usualPeriod']).toBeLessThan(0);
});

test('what a dictionary tells looks easier', async () => {
  const [alive, dead] = await hintsOf('Mozart', 'Mozart moved house in ', ['1781', '1950'].map(year));
  expect([alive['date:glossedPeriod'], dead['date:glossedPeriod']]).toEqual([1, undefined]);
  const [told, untold] = await hintsOf(
    'Zorvik',
    'Zorvik is on the Scandinavian Peninsula, in ',
    ['Norway', 'Chile'].map(country),
  );
  expect(told['name:glossInStem']).toBeGreaterThan(untold['name:glossInStem'] ?? 0);
});
