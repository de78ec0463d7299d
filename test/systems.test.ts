import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { openModel } from '../src/models/open.js';
import { modelOptions } from '../src/models/settings.js';
import { mockServer } from './support/mock-server.js';
import { isRunning } from './support/processes.js';
import { scratch } from './support/scratch.js';
import { townRun } from './support/town-run.js';

afterEach(() => vi.unstubAllEnvs());

const reference = (name: string) => `\${${name}}`;
const AWKWARD = `"quoted" \\ $(echo run) \`echo run\` $& {{system}} ${reference('HOME')}\nnext`;

async function reply(model: string, options: object, signal?: AbortSignal) {
  const system = await openModel(model, { settings: modelOptions.parse(options), use: 'language' });
  const prompt = [
    { role: 'system' as const, content: 'Be brief.' },
    { role: 'user' as const, content: AWKWARD },
  ];
  return (await system.generate!([{ prompt, maxTokens: 9 }], { signal }))[0]!;
}

describe('exec:', () => {
  it('gets the prompt on stdin, as text or in a template', async () => {
    expect((await reply('exec:cat', {})).text).toBe(`Be brief.\n\n${AWKWARD}`);
    const request = '{"in": [{"q": "Q: {{prompt}}"}], "s": "{{system}}"}';
    expect((await reply('exec:cat', { request, response: 'in[0].q' })).text).toBe(`Q: ${AWKWARD}`);
  });

  it('is asked anew by each run, since the system may have changed', async () => {
    const town = townRun(4);
    const answer = join(town.folder, 'answer');
    writeFileSync(answer, 'Answer: A');
    await town.evaluate({ model: `exec:cat ${answer}` });
    writeFileSync(answer, '{"answer": "I do not know"}');
    expect((await town.evaluate({ model: `exec:cat ${answer}` })).outcomes.abstained).toBe(4);
  });

  it('stops the run with what a broken command says', async () => {
    await expect(townRun(20).evaluate({ model: 'exec:no-such-command' })).rejects.toThrow(/exit code 127/);
    const crashing = townRun(20).evaluate({ model: 'exec:echo no index >&2; exit 3', retries: 0 });
    await expect(crashing).rejects.toThrow(/every call fails.*exit code 3: no index/);
  });

  it('leaves no process behind', async () => {
    const file = join(scratch(), 'pid');
    const stop = new AbortController();
    const ended = reply(`exec:sleep 600 & echo $! > ${file}; wait`, {}, stop.signal).catch(() => {});
    await vi.waitFor(() => expect(readFileSync(file, 'utf8')).toMatch(/\d\n/), 60_000);
    stop.abort();
    await ended;
    await vi.waitFor(() => expect(isRunning(Number(readFileSync(file, 'utf8')))).toBe(false), 60_000);
  });
});

describe('http:', () => {
  it('fills a template from a file, in which a prompt stays text', async () => {
    vi.stubEnv('RAG_TENANT', 'acme');
    const server = await mockServer({
      reply: () => ({ status: 200, body: { data: { text: 'B' }, usage: { input_tokens: 7 } } }),
    });
    const template = `\uFEFF{"q": "{{prompt}}", "s": "{{ system }}", "n": "{{maxTokens}}", "t": "${reference('RAG_TENANT')}",}`;
    const request = join(scratch({ 'request.json': template }), 'request.json');
    expect(await reply(`http:${server.url}/ask`, { request, response: 'data.text' })).toEqual({
      text: 'B',
      finish: 'stop',
      usage: { inputTokens: 7, outputTokens: 0 },
    });
    expect(server.requests[0]!.body).toEqual({ q: AWKWARD, s: 'Be brief.', n: 9, t: 'acme' });
  });

  it.each([
    [{ request: '{"q": "{{question}}"}' }, /\{\{question\}\} is not one of/],
    [{ request: '{"q": "hello"}' }, /no question would be sent/],
    [{ request: '{"q": {{prompt}}}' }, /--request, line 1: this is not valid JSON/],
    [{ header: 'no colon' }, /--header: expected "Name: value"/],
    [{}, /name the field of the reply with --response: \{"odd"/],
  ])('explains %j', async (options, message) => {
    const server = await mockServer({ reply: () => ({ status: 200, body: { odd: 'A' } }) });
    await expect(townRun(3).evaluate({ model: server.url, ...options })).rejects.toThrow(message);
  });

  it('stores no credential, and asks for it again on resume', async () => {
    const server = await mockServer({
      key: 'header-secret',
      reply: ({ path }) => ({ status: 200, body: { answer: `Answer: A\n(served at ${path})` } }),
    });
    const town = townRun(4);
    const model = `http:${server.url}/ask?token=query-secret`;
    const refused = await town.evaluate({ model, header: 'Authorization: Bearer wrong-secret' }).catch(String);
    expect(refused).toMatch(/token=<hidden>.*key was refused.*provided: <hidden>/);
    await expect(town.resume()).rejects.toThrow(/held a credential/);
    expect((await town.resume({ model, header: 'Authorization: Bearer header-secret' })).accuracy.n).toBe(4);
    expect(town.stored()).not.toContain('-secret');
  });
});
