import { exec, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Locator, Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { discover, dismiss, exportAnswers, report, show } from '../src/index.js';
import { percent } from '../src/print/format.js';
import { seriousFaults } from './support/accessibility.js';
import { botServer, HANDBOOK, HANDBOOK_SUITE } from './support/bot.js';
import { PATIENT, useBrowser } from './support/browser.js';
import { lacuna } from './support/cli.js';
import { mockServer } from './support/mock-server.js';
import { DESKTOP, isInView, matches, overflow, PHONE, section, tile } from './support/report-page.js';
import { jsonLines, scratch } from './support/scratch.js';

const open = useBrowser();
const shell = async (command: string, cwd: string) => (await promisify(exec)(command, { cwd })).stdout;
const commandOf = (page: Page, step: string) =>
  page.locator('.steps li', { hasText: step }).locator('code').innerText();

/** The example bot, with a folder missing from its index, in a home whose name needs quoting. */
async function searchedBot(budget = 110) {
  const home = join(scratch(), "Ann's $HOME dir");
  const bot = await botServer({ without: ['working'] });
  const summary = await discover({
    home,
    paths: [HANDBOOK],
    suite: HANDBOOK_SUITE,
    model: bot.model,
    format: 'open',
    budget,
  });
  return { home, bot, summary };
}

/** Reports, for a suite with these rows, a subject that is right only about the harbour. */
async function searchedRows(name: string, rows: object[], home = scratch()) {
  const suite = join(scratch({ [name]: jsonLines(rows) }), name);
  const { model } = await mockServer({
    reply: ({ body }) => (/harbour/.test(JSON.stringify(body)) ? 'Orvale' : 'Nobody'),
  });
  return { home, summary: await discover({ home, suite, model, format: 'open', budget: 3 * rows.length }) };
}
const row = (question: string, answer: string, source: string) => ({
  question,
  answer,
  source,
  evidence: `${question.slice(0, -1)} is ${answer}.`,
  wordings: [`Tell me: ${question}`],
});
const CLUB = [
  row('Who scored the club’s first goal?', 'Eusébio', 'old club/players.md'),
  row('Who says “you’ll never walk home”?', 'Søren', 'old club/players.md'),
  row('Who keeps the goal?', 'Ines', 'old club/players.md.bak'),
  row('Which town has the harbour?', 'Orvale', 'town.md'),
];

test.each([
  ['a desktop', DESKTOP],
  ['a phone', PHONE],
])('on %s, a reader goes from the first screen to gaps and themes, and back', async (_, device) => {
  const { home, summary } = await searchedBot();
  const page = await open((await report({ home })).path, device);
  const press = (target: Locator) => (device === PHONE ? target.tap() : target.click());
  const chosen = (facet: string) => page.getByLabel(facet, { exact: true }).inputValue();

  expect(await page.locator('h1').innerText()).toContain(
    `misses ${percent(summary.errorRate.value)} of questions on handbook`,
  );
  const { misread, 'not-retrieved': notRetrieved } = summary.causes;
  expect([await tile(page, 'Confirmed gaps'), await tile(page, 'Why'), await overflow(page)]).toEqual([
    String(summary.gaps),
    misread > notRetrieved ? 'Misread' : 'Not retrieved',
    0,
  ]);
  expect(await page.locator('h2').allInnerTexts()).toEqual([
    ...['What to do next', 'What to fix first', 'Where the gaps are', 'Gaps', 'Themes', 'How it was measured'],
    'Coverage',
  ]);
  expect(await page.locator('.tiles').innerText()).toContain(`${summary.confirmation.open} other misses are undecided`);
  expect(await isInView(page.locator('.steps code').last())).toBe(device === DESKTOP);

  // A fix leads to its own gaps, and a gap to its evidence.
  const fix = summary.fixes.find(({ title }) => title.includes('working/'));
  await press(section(page, 'What to fix first').getByRole('link', { name: /working\// }));
  expect([await matches(page), await isInView(page.getByRole('status'))]).toEqual([fix.gaps, true]);
  await press(page.locator('.answers summary').nth(1));
  const [address, gap] = [page.url(), await page.locator('.answers [open]').innerText()];
  expect(gap).toMatch(/It said\n.+Evidence\n.+Grade\n.+Cause\nNot retrieved: the passage/s);
  const [, file, line] = /^(.+), line (\d+)$/.exec(await page.locator('.answers [open] cite').innerText());
  const quoted = (await page.locator('.answers [open] mark').innerText()).split(' […] ')[0];
  const lines = readFileSync(join(HANDBOOK, file), 'utf8').split('\n');
  expect(
    lines
      .slice(Number(line) - 1)
      .join('\n')
      .split('\n\n')[0],
  ).toContain(quoted);
  expect(await seriousFaults(page)).toEqual([]);

  // Each theme opens its own answers, one after another.
  await press(page.getByRole('navigation', { name: 'Sections' }).getByRole('link', { name: 'Themes' }));
  expect(await isInView(page.locator('.of-map'))).toBe(true);
  for (const rank of [2, 0, 1]) {
    const label = page.locator('.of-map [aria-label="text"] text').nth(rank);
    await label.evaluate((node) => node.scrollIntoView({ block: 'center' }));
    const { x, y, width, height } = await label.boundingBox();
    await (device === PHONE
      ? page.touchscreen.tap(x + width / 2, y + height / 2)
      : page.mouse.click(x + width / 2, y + height / 2));
    const { name, pooledErrorRate } = summary.byTheme[rank];
    await expect
      .poll(async () => [await chosen('Theme'), await matches(page)], PATIENT)
      .toEqual([name, pooledErrorRate.n]);
    expect(await isInView(page.getByRole('status'))).toBe(true);
  }
  await page.getByLabel('Result').selectOption('Confirmed gap');
  await page.reload();
  expect([await chosen('Theme'), await matches(page)]).toEqual([summary.byTheme[1].name, summary.byTheme[1].gaps]);
  await page.goBack();
  await page.goBack();
  await expect
    .poll(async () => [await chosen('Theme'), await chosen('Result')], PATIENT)
    .toEqual([summary.byTheme[0].name, '']);

  // A colleague opens the address of the gap, in the dark.
  await page.goto('about:blank');
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto(address);
  expect([await page.locator('.answers [open]').innerText(), await isInView(page.locator('.answers [open]'))]).toEqual([
    gap,
    true,
  ]);
  await page.locator('.of-map svg').waitFor();
  expect(await seriousFaults(page)).toEqual([]);
  await press(page.locator('.answers summary').first());
  await page.goBack();
  expect(await page.locator('.answers [open]').allInnerTexts()).toEqual([gap]);

  await dismiss({ home, probes: [new URLSearchParams(address.split('?')[1]).get('open')] });
  await page.reload();
  expect(await page.getByRole('status').innerText()).toMatch(/^The linked answer is no longer in this report/);
});

test('the commands on the page run as printed, in any folder', async () => {
  const { home, bot, summary } = await searchedBot(40);
  const cwd = scratch();
  const { path } = await report({ home, out: join(cwd, 'for the team.html') });
  const page = await open(path);

  await shell(await commandOf(page, 'Share the gaps'), cwd);
  const csv = readFileSync(join(cwd, `gaps-${summary.run}.csv`), 'utf8');
  const gaps = (await exportAnswers({ home, run: summary.run })).filter(({ isGap, arm }) => isGap && arm !== 'confirm');
  expect([gaps.length, gaps.filter(({ probe }) => !csv.includes(probe))]).toEqual([summary.gaps, []]);

  const reviewing = spawn(`exec ${await commandOf(page, 'Check the gaps')} --json`, { cwd, shell: true });
  onTestFinished(() => void reviewing.kill());
  expect(JSON.parse((await once(reviewing.stdout, 'data'))[0]).run).toBe(summary.run);

  const asked = bot.prompts.length;
  await shell(await commandOf(page, 'gaps again'), cwd);
  const again = await show({ home, run: 'last' });
  expect([again.kind, again.accuracy.n, bot.prompts.length - asked]).toEqual(['eval', summary.gaps, summary.gaps]);

  await page.locator('.answers summary').first().click();
  const dismissed = await shell(await page.locator('.answers [open] code').innerText(), cwd);
  await page.reload();
  expect(await tile(page, 'Confirmed gaps')).toBe(String(summary.gaps));
  await shell(/for the team\.html still shows the old figures.*\n(.*)/.exec(dismissed)[1], cwd);
  await page.reload();
  expect(await tile(page, 'Confirmed gaps')).toBe(String(summary.gaps - 1));

  await report({ home, runs: [again.run], out: path });
  expect((await dismiss({ home, probes: [gaps[0].probe] })).staleReports).toEqual([
    { path, command: expect.stringContaining(`report ${again.run} --out`) },
  ]);
});

test('the terminal leads with how often, where and which gaps, and its next step runs', async () => {
  const { home, summary } = await searchedRows('club.jsonl', CLUB, join(scratch(), 'my runs'));
  const cwd = join(home, '..');
  const { stdout } = await lacuna(['show', '--home', 'my runs'], { cwd });
  expect(stdout).toMatch(
    /^\n.* misses 75\.0% of all 4 questions\.\n.*Most gaps: old club.*Worst gaps.*It said {2}Nobody.*Lift/s,
  );
  await shell(/Teach it.*\n(.*--home 'my runs')/.exec(stdout)[1], cwd);
  expect(readdirSync(join(cwd, `repaired-${summary.run}`))).toContain('facts.jsonl');
});

test('a search finds what is typed plainly, outside the preset filter, and within a source', async () => {
  const { home } = await searchedRows('club.jsonl', CLUB);
  const page = await open((await report({ home })).path);
  const found = async (typed: string) => {
    await page.getByRole('searchbox').fill('');
    await page.getByRole('searchbox').fill(typed);
    return (await page.locator('.pair.key b').allInnerTexts()).sort().join();
  };
  await page.getByRole('link', { name: 'old club/players.md', exact: true }).first().click();
  const source = await page.getByRole('searchbox').inputValue();
  const searches = {
    "you'll": 'Søren',
    soren: 'Søren',
    EUSEBIO: 'Eusébio',
    '“first goal”': 'Eusébio',
    harbour: 'Orvale',
    [source]: 'Eusébio,Søren',
    [`${source} goal`]: 'Eusébio',
    'goal source:players': 'Eusébio,Ines',
  };
  for (const [typed, answers] of Object.entries(searches))
    expect([typed, await found(typed)]).toEqual([typed, answers]);

  await found('harbour');
  await page.getByLabel('Result').selectOption('Confirmed gap');
  await page.getByRole('button', { name: 'Show 1 more outside these filters' }).click();
  expect(await matches(page)).toBe(1);
});

test('runs on different material are named, with a warning, and more rows take the focus', async () => {
  const { home, summary: club } = await searchedRows('club.jsonl', CLUB);
  const many = Array.from({ length: 20 }, (_, at) => row(`Who tends lock ${at}?`, `Keeper ${at}`, `lock-${at}.md`));
  const { summary: locks } = await searchedRows('locks.jsonl', many, home);
  const page = await open((await report({ home, runs: [club.run, locks.run] })).path);
  expect(await page.getByRole('note').innerText()).toMatch(/different material: .*club\.jsonl and .*locks\.jsonl/);
  expect((await page.locator('.tiles span').allInnerTexts()).join()).toMatch(
    /\(A\) on club\.jsonl.*\(B\) on locks\.jsonl/s,
  );
  expect([await page.locator('.steps').count(), await seriousFaults(page)]).toEqual([0, []]);

  await page.getByRole('link', { name: locks.run }).click();
  await page.getByRole('button', { name: 'Next' }).click();
  await page.reload();
  expect([await page.locator('h1').innerText(), await page.getByRole('status').innerText()]).toEqual([
    expect.stringContaining('on locks.jsonl'),
    `11–20 of ${locks.gaps}`,
  ]);
  await section(page, 'Coverage').getByRole('button', { name: 'Show 8 more' }).press('Enter');
  await page.keyboard.press('Tab');
  expect(await page.locator(':focus').innerText()).toBe(
    await section(page, 'Coverage').getByRole('link').nth(12).innerText(),
  );
  await page.goBack();
  await page.goBack();
  await expect.poll(() => page.locator('h1').innerText(), PATIENT).toBe('2 runs, side by side.');
});
