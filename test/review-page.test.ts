import { writeFileSync } from 'node:fs';
import type { Page, Route } from 'playwright-core';
import { expect, test } from 'vitest';
import { discover, runs, show } from '../src/index.js';
import { seriousFaults } from './support/accessibility.js';
import { PATIENT, useBrowser } from './support/browser.js';
import { HOSTILE } from './support/hostile.js';
import { pier, ROWS, replyTo, reviewing } from './support/review.js';
import { jsonLines } from './support/scratch.js';

const open = useBrowser();
const SCREENS = {
  desktop: { colorScheme: 'light' },
  phone: { colorScheme: 'dark', viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true },
} as const;

const sees = (page: Page, selector: string) =>
  expect.poll(async () => (await page.locator(selector).allInnerTexts()).join('\n'), PATIENT);
const inView = (page: Page) => sees(page, '.current .question');
const tile = (page: Page, label: string) => sees(page, `.tiles li:has-text("${label}") b`);

async function searchFor(page: Page, words: string, question: string) {
  await page.getByLabel('Search').fill(words);
  await page.waitForURL((url) => new URLSearchParams(url.hash.split('?')[1]).get('search') === words);
  await sees(page, '.queue li:first-child').toContain(question);
  await inView(page).toContain(question);
  await page.keyboard.press('Enter');
}

async function expectUsable(page: Page) {
  expect(await seriousFaults(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
    page.viewportSize().width,
  );
}

test.each(['desktop', 'phone'] as const)('on a %s, a run is reviewed and all of it undone', async (screen) => {
  const { home, search, row, text } = await pier();
  const [before, written] = [await search(), text()];
  const page = await open((await reviewing({ home })).url, SCREENS[screen]);
  const press = (key: string, label: string) =>
    screen === 'desktop' ? page.keyboard.press(key) : page.getByRole('button', { name: label, exact: true }).tap();
  await inView(page).toContain('hire');
  await tile(page, 'Confirmed gaps').toBe('5');
  await expectUsable(page);

  await searchFor(page, 'runs the pier', 'pier');
  await sees(page, '.current dl').toMatch(/Cause\nNot known: /);
  await press('c', 'Accept…');
  expect(await page.getByLabel('An answer that is right too').inputValue()).toBe('The harbour company');
  await press('Enter', 'Save');
  await inView(page).toMatch(/^Right/);
  await tile(page, 'Confirmed gaps').toBe('4');

  await press('e', 'Edit…');
  await page.getByRole('textbox', { name: 'Question', exact: true }).fill('');
  await page.keyboard.type('Who is the pier run by, and was?');
  await expectUsable(page);
  await press('Enter', 'Save');
  await sees(page, '.current dl').toContain('Who is the pier run by, and was?');
  expect(row('owner')).toMatchObject({
    question: 'Who is the pier run by, and was?',
    aliases: ['The harbour company'],
  });

  await searchFor(page, '"how long" 900', 'berth');
  await press('r', 'Right');
  await press('d', 'Dismiss');
  await sees(page, '.news').toBe('Dismissed.');
  await page.goBack();
  await inView(page).toContain('pier');
  expect(await page.getByLabel('Search').inputValue()).toBe('runs the pier');
  await page.getByRole('link', { name: 'Answers' }).click();
  await inView(page).toContain('hire');
  // None of these waits for the one before it.
  for (const [key, label] of [
    ['a', 'Approve'],
    ['w', 'Wrong'],
    ['j', 'Skip'],
    ['n', 'No answer'],
  ])
    await press(key, label);
  await sees(page, '.news').toBe('Graded as no answer.');
  await tile(page, 'Reviewed').toBe('4');
  await tile(page, 'agreed').toBe('75.0%');
  expect([row('hire').approved, (await show({ home, run: 'last' })).dismissed]).toEqual([true, 1]);

  const current = await page.locator('.current .question').innerText();
  await page.getByLabel('Show').selectOption({ label: 'Dismissed' });
  await inView(page).toMatch(/dismissed/);
  await page.reload();
  await inView(page).toMatch(/dismissed/);
  await press('b', 'Bring back');
  await sees(page, '.queue [role=status]').toMatch(/^No answer is left/);
  await page.goBack();
  await inView(page).toBe(current);

  for (let change = 0; change < 9; change++) await press('u', 'Undo');
  await sees(page, '.news').toBe('This tab has nothing to undo.');
  await tile(page, 'Confirmed gaps').toBe('5');
  expect([await show({ home, run: 'last' }), text()]).toEqual([before, written]);
});

test.each(['desktop', 'phone'] as const)("on a %s, a suite's text and what was dropped stay text", async (screen) => {
  const hostile = HOSTILE.map((text, at) => ({
    ...ROWS[0],
    id: `${text} ${at}`,
    question: `${text}?`,
    answer: text,
    evidence: text,
    source: text,
    wordings: [text],
  }));
  const { home, suite, text } = await pier([...hostile, ...ROWS]);
  const dropped = HOSTILE.map((one) => ({ question: one, answer: one, reason: 'it gives its answer away' }));
  const note = { source: 'pier.md', title: 'Fees', dropped, reasons: { 'it gives its answer away': 5, 'no fact': 3 } };
  writeFileSync(`${suite}.notes`, jsonLines([{ lacunaNotes: 1 }, note]));
  const page = await open((await reviewing({ home, target: suite })).url, SCREENS[screen]);
  await searchFor(page, 'onerror', HOSTILE[0]);
  await page.reload();
  await inView(page).toContain(HOSTILE[0]);
  await page.getByRole('button', { name: 'Approve' }).click();
  await tile(page, 'Approved').toBe('1');
  await page.getByLabel('Show').selectOption({ label: 'Approved' });
  await inView(page).toContain(HOSTILE[0]);
  await expectUsable(page);
  await page.getByRole('button', { name: 'Undo this' }).click();
  await tile(page, 'Approved').toBe('0');
  expect(text()).not.toContain('approved');

  await page.getByRole('link', { name: 'Dropped' }).click();
  await sees(page, 'tbody tr:first-child th').toBe(HOSTILE[0]);
  await expectUsable(page);
  await page.getByLabel('Reason').selectOption({ label: 'no fact' });
  await sees(page, 'tbody th').toBe('3 candidates');
  await page.goBack();
  await sees(page, 'tbody th').toContain(HOSTILE[1]);
  expect(await page.locator('main :is(img, script)').count()).toBe(0);
});

test('a form keeps what was typed when another tab has saved first, and each tab undoes only its own', async () => {
  const { home, suite, row } = await pier();
  const { url } = await reviewing({ home, target: suite });
  const [one, other] = [await open(url), await open(url)];
  const question = (page: Page) => page.getByRole('textbox', { name: 'Question', exact: true });
  for (const [at, page] of [one, other].entries()) {
    await inView(page).toContain('hire');
    await page.keyboard.press('e');
    await question(page).fill(`Question ${at}?`);
  }
  await one.keyboard.press('Enter');
  await inView(one).toContain('Question 0?');
  await other.keyboard.press('Enter');
  await sees(other, '[role=alert]').toContain('became "Question 0?"');
  expect([await question(other).inputValue(), row('hire').question]).toEqual(['Question 1?', 'Question 0?']);
  await other.keyboard.press('Enter');
  await inView(one).toContain('Question 1?');
  await one.keyboard.press('u');
  await sees(one, '.news').toContain('changed again since');
  expect(row('hire').question).toBe('Question 1?');
});

test('a verdict that waits its turn is not given to the item of a later filter', async () => {
  const { home, suite, text } = await pier();
  const page = await open((await reviewing({ home, target: suite })).url);
  await inView(page).toContain('hire');
  const held: Route[] = [];
  await page.route(/api\/change/, (route) => held.push(route) > 1 && route.continue());
  await page.keyboard.press('a');
  await page.keyboard.press('d');
  await page.getByLabel('Show').selectOption({ label: 'All' });
  await expect.poll(() => held.length, PATIENT).toBe(1);
  await held[0].continue();
  await sees(page, '.news').toContain('was not given');
  expect(text().match(/approved|dismissed/g)).toEqual(['approved']);
});

test('the page follows a running search, and keeps the answer in view', async () => {
  const gates = [0, 1].map(() => {
    const gate = { open: () => {} };
    return Object.assign(gate, { opened: new Promise<void>((resolve) => Object.assign(gate, { open: resolve })) });
  });
  const { home, options, subject } = await pier(ROWS, async (prompt) => {
    await gates[Number(prompt.includes('hire'))].opened;
    return replyTo(prompt);
  });
  const searching = discover(options);
  await expect.poll(() => subject.requests.length, PATIENT).toBeGreaterThan(0);
  const page = await open((await reviewing({ home, target: (await runs({ home }))[0].id })).url);
  await sees(page, '.warning').toContain('going on');
  await sees(page, '.queue [role=status]').toMatch(/^No answer/);

  gates[0].open();
  await inView(page).toContain('?');
  const first = new URL(page.url()).hash;
  gates[1].open();
  const { gaps, asked } = await searching;
  await tile(page, 'Confirmed gaps').toBe(String(gaps));
  await sees(page, '.queue [role=status]').toContain(`${asked} in all`);
  await sees(page, '.warning').toBe('');
  await sees(page, '.queue li:first-child').toContain('hire');
  expect(new URL(page.url()).hash).toBe(first);
});
