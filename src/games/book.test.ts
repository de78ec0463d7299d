import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { kitchenFiles } from '../../test/support/games.js';
import { type MockRequest, mockServer } from '../../test/support/mock-server.js';
import { scratch } from '../../test/support/scratch.js';
import { writeGameBooks } from './book.js';

const TEMPLATE = `"Colour"
- white | grey: rules out nothing
"Taste"
- salty: rules out "Sugar", "Flour"
- mild: rules out "Salt"
"Grain size"
- 0 to 1: rules out "Sugar", "Salt"
- 1 to 9: rules out "Flour"
`;
const RIGHT = 'If salty, not Sugar Flour. If mild, not Salt. If 0 to 1, not Sugar Salt. If 1 to 9, not Flour.';
const WRONG = RIGHT.replace('not Salt', 'not Flour');

/** Looks the outcome up in the book that it is shown. */
function reader({ prompt }: MockRequest) {
  const outcome = /shows "(.*?)"/.exec(prompt)![1];
  return JSON.stringify({ rulesOut: new RegExp(`If ${outcome}, not (.*?)\\.`).exec(prompt)?.[1]?.split(' ') ?? [] });
}

async function write(options: (home: string) => object) {
  const home = scratch({ ...kitchenFiles(), 'mine.txt': WRONG });
  const files = { home, domain: `${home}/kitchen.json`, tasks: `${home}/tasks.jsonl`, out: `${home}/books` };
  const result = await writeGameBooks({ ...files, ...options(home) });
  return { result, book: readFileSync(`${files.out}/seed=0.txt`, 'utf8') };
}

describe('writeGameBooks', () => {
  it('writes every rule from the template', async () => {
    expect((await write(() => ({}))).book).toBe(TEMPLATE);
  });

  it.each([false, true])('revises by the rule that a reader got wrong (a supplied book: %s)', async (isSupplied) => {
    const complaint = 'When "Taste" shows "mild", that rules out "Salt". The reader understood "Flour".';
    const writer = await mockServer({ reply: ({ prompt }) => (prompt.includes(complaint) ? RIGHT : WRONG) });
    const checker = await mockServer({ reply: reader });
    const written = await write((home) => ({
      writer: writer.model,
      checker: checker.model,
      books: isSupplied ? `${home}/mine.txt` : undefined,
    }));
    expect(written).toMatchObject({ book: `${RIGHT}\n`, result: { count: 1, revised: 1, replaced: [] } });
    expect(writer.requests).toHaveLength(isSupplied ? 1 : 2);
  });

  it('falls back on the template when no draft passes', async () => {
    const server = await mockServer({
      reply: (request) => (request.prompt.startsWith('Book:') ? reader(request) : WRONG),
    });
    const written = await write(() => ({ writer: server.model, rounds: 2 }));
    expect(written).toMatchObject({
      book: TEMPLATE,
      result: { replaced: [{ seed: 0, complaints: [expect.stringContaining('"mild"')] }] },
    });
  });
});
