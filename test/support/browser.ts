import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, beforeEach, expect, onTestFinished } from 'vitest';

/** For `expect.poll`, which else gives a page one second. */
export const PATIENT = { timeout: 60_000 };

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const MISSING = 'Chromium was not found. Put it on PATH, or name it in LACUNA_CHROMIUM.';

function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return (
    process.env.LACUNA_CHROMIUM ?? folders.flatMap((folder) => NAMES.map((name) => join(folder, name))).find(existsSync)
  );
}

/**
 * Gives a file's tests a way to open a page in Chromium. A test fails if its page logs an error, opens a dialog or asks
 * for anything but its own file or server. Without Chromium the tests are skipped, but in CI they fail.
 */
export function useBrowser(): (path: string, options?: BrowserContextOptions) => Promise<Page> {
  const executablePath = findChromium();
  let launching: Promise<Browser> | undefined;
  if (!executablePath && !process.env.CI) process.stderr.write(`Skipping the report's browser tests. ${MISSING}\n`);
  beforeEach(({ skip }) => {
    if (!executablePath && process.env.CI) throw new Error(MISSING);
    skip(!executablePath, MISSING);
  });
  afterAll(async () => (await launching)?.close());

  return async (path, options) => {
    launching ??= chromium.launch({ executablePath });
    const page = await (await launching).newPage({ viewport: { width: 1200, height: 900 }, ...options });
    const isServed = path.startsWith('http:');
    const url = isServed ? path : pathToFileURL(path).href;
    const isOwn = (asked: string) =>
      isServed ? asked.startsWith(new URL('/', url).href) : asked.split('#')[0] === url;
    const troubles: string[] = [];
    page.on('console', (message) => troubles.push(`${message.type()}: ${message.text()}`));
    page.on('pageerror', (error) => troubles.push(String(error)));
    page.on('dialog', (dialog) => troubles.push(`dialog: ${dialog.message()}`));
    page.on('request', (request) => isOwn(request.url()) || troubles.push(`request: ${request.url()}`));
    onTestFinished(async () => {
      await page.close();
      // Chromium logs it when a server refuses a change, which the page itself explains.
      expect(troubles.filter((trouble) => !trouble.includes('status of 409'))).toEqual([]);
    });
    await page.goto(url);
    await page.waitForFunction(() =>
      [...document.querySelectorAll('.chart')].every((chart) => chart.querySelector('svg')),
    );
    return page;
  };
}
