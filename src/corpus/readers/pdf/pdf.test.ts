import { expect, test } from 'vitest';
import { pdfOf, readSaved } from '../../../../test/support/documents.js';
import { LIMITS } from '../../../files/limits.js';
import { restoreLigatures } from './spelling.js';

const margins = (page: number) => [
  { text: 'River Weekly, May issue', y: 30, size: 9 },
  { text: `Page ${page}`, y: 770, size: 9 },
];

test('rebuilds headings, paragraphs, lists and tables across lines and pages', async () => {
  const cells = (y: number, font: 'Helvetica' | 'Helvetica-Bold', ...texts: string[]) =>
    texts.map((text, column) => ({ text, y, font, x: 72 + 150 * column }));
  const pdf = pdfOf([
    [
      ...margins(1),
      { text: 'Rivers', y: 110, size: 20 },
      { text: 'Italy', y: 150, size: 14 },
      { text: 'The Po rises on Monte Viso and crosses the whole of the north-', y: 180 },
      { text: 'ern plain [1]. Its delta lies to the south of Venice.', y: 194 },
      { text: 'length = measure(po)', y: 230, font: 'Courier' },
      { text: 'Rice has been grown along its banks since the time of the dukes of', y: 680 },
    ],
    [
      ...margins(2),
      { text: 'Milan. Two cities stand on it:', y: 110 },
      { text: '1. Turin', y: 124 },
      { text: '2. Cremona', y: 138 },
      { text: 'Lengths', y: 170, font: 'Helvetica-Bold' },
      ...cells(200, 'Helvetica-Bold', 'River', 'Length'),
      ...cells(220, 'Helvetica', 'Po', '652 km'),
      { text: 'References', y: 260, size: 14 },
      { text: '[1] Rossi M. Fiumi. 1990.', y: 290 },
    ],
  ]);
  expect((await readSaved('a.pdf', pdf)).lines).toEqual([
    'Rivers > Italy: The Po rises on Monte Viso and crosses the whole of the northern plain. Its delta lies to the south of Venice.',
    'Rivers > Italy: Rice has been grown along its banks since the time of the dukes of Milan. Two cities stand on it:\nTurin\nCremona',
    'Rivers > Italy > Lengths: River: Po; Length: 652 km',
  ]);
});

test('reads two columns one after the other', async () => {
  const column = (x: number, word: string) =>
    Array.from({ length: 8 }, (_, line) => ({ text: `${word} `.repeat(8).trim(), x, y: 200 + 14 * line }));
  const { lines } = await readSaved('a.pdf', pdfOf([[...column(50, 'west'), ...column(330, 'east')]]));
  expect(lines).toEqual([`a: ${'west '.repeat(64)}${'east '.repeat(64).trim()}`]);
});

test('warns of a page with no text, by file and page', async () => {
  const { lines, skipped } = await readSaved('a.pdf', pdfOf([[{ text: 'The Po is short.', y: 72 }], []]));
  expect(lines).toEqual(['a: The Po is short.']);
  expect(skipped).toEqual([
    { path: expect.stringMatching(/a\.pdf$/), reason: expect.stringMatching(/^page 2 has no text/) },
  ]);
});

test('refuses a scan, a damaged file and a bomb', async () => {
  await expect(readSaved('a.pdf', pdfOf([[], []]))).rejects.toThrow('a.pdf: pages 1 to 2 have no text');
  await expect(readSaved('a.pdf', '%PDF-1.4 and no more')).rejects.toThrow('a.pdf: the PDF is damaged');
  const bomb = pdfOf([[{ text: ' '.repeat(LIMITS.freeExpansion), y: 72 }]]);
  await expect(readSaved('a.pdf', bomb)).rejects.toThrow('unpacks to over');
});

test('restores ligatures, also those that came out as NUL', () => {
  expect(restoreLigatures('ﬁve o\0cial \0at work\0ows di\0er o\0ine bona \0de \0')).toBe(
    'five official flat workflows differ offline bona fide ',
  );
});
