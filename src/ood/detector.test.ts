import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { scratch } from '../../test/support/scratch.js';
import { questions, simulatedTracer } from '../../test/support/simulated-tracer.js';
import { mean } from '../stats/sums.js';
import { loadDetector } from './detector.js';
import { readDetector, writeDetector } from './detector-file.js';
import { oodFit } from './fit.js';
import { oodScore } from './score.js';

function setUp(inside = questions('usual', 200)) {
  const home = scratch({
    'id.jsonl': inside,
    'far.jsonl': questions('far', 20),
    'unsure.jsonl': questions('unsure', 20),
  });
  const { model, prompts } = simulatedTracer();
  const detector = join(home, 'detector.json');
  const fit = (options = {}) => oodFit({ home, model, id: join(home, 'id.jsonl'), out: detector, ...options });
  return { home, model, prompts, detector, fit };
}

test('a detector flags far inputs, in the prompt that it was fitted with', async () => {
  const { fit, detector, model, prompts } = setUp();
  expect((await fit({ prompt: 'Say {input}!' })).detector).toMatchObject({
    method: 'combined',
    rule: 'conformal',
    examples: { fitted: 141, heldOut: 59, outside: 0 },
  });
  const loaded = await loadDetector({ detector, model });
  expect(await loaded.check('far $&')).toEqual({ verdict: 'out', score: expect.any(Number), pValue: 1 / 60 });
  expect(prompts.at(-1)).toBe('Say far $&!');
  expect(await loaded.check(' ')).toEqual({
    verdict: 'unscored',
    score: null,
    pValue: null,
    reason: 'The input is empty.',
  });
});

test('set for 5% false alarms, detectors give 3 to 7% on fresh inputs over 20 splits', async () => {
  const { fit, detector, model } = setUp();
  const alarms = [];
  for (let seed = 0; seed < 20; seed++) {
    // Another prompt gives other states, so that the splits are independent.
    await fit({ seed, prompt: `${seed}: {input}` });
    const fresh = Array.from({ length: 100 }, (_, index) => `fresh ${index}`);
    const verdicts = await (await loadDetector({ detector, model })).checkAll(fresh);
    alarms.push(...verdicts.map(({ verdict }) => Number(verdict === 'out')));
  }
  expect(mean(alarms)).toBeGreaterThan(0.03);
  expect(mean(alarms)).toBeLessThan(0.07);
});

test.each(['tv', 'tv-full-5', 'tv-quartic-1', 'perplexity', 'combined'])('%s survives its file', async (method) => {
  const { fit, detector, model } = setUp(questions('usual', 60));
  await fit({ method });
  const loaded = await loadDetector({ detector, model });
  const verdicts = await loaded.checkAll(Array.from({ length: 60 }, (_, index) => `usual ${index}`));
  expect(verdicts.map(({ score }) => score)).toEqual(expect.arrayContaining((await readDetector(detector)).heldOut));
  expect(verdicts.every(({ score }) => Number.isFinite(score))).toBe(true);
});

test("examples from outside choose the method and Youden's threshold, unless a rate is stated", async () => {
  const { fit, home } = setUp();
  const ood = [join(home, 'unsure.jsonl')];
  const { detector } = await fit({ ood });
  expect(detector).toMatchObject({ method: 'msp', rule: 'youden', falseAlarmRate: null });
  expect(detector.threshold).toBeGreaterThan(1 - Math.exp(-1));
  expect(detector.threshold).toBeLessThan(1 - Math.exp(-2));
  expect((await fit({ ood, falseAlarmRate: 0.1 })).detector).toMatchObject({ rule: 'conformal', falseAlarmRate: 0.1 });
});

test('what cannot be fitted is refused, and no file is written', async () => {
  const { fit, detector, home } = setUp(questions('usual', 40));
  await expect(fit({ falseAlarmRate: 0.01 })).rejects.toThrow(/Too few examples.* 40 .* at least 109/);
  await expect(setUp(questions('usual', 20).repeat(5)).fit()).rejects.toThrow(/20 different/);
  await expect(fit({ method: 'mc-dropout' })).rejects.toThrow(/has no dropout/);
  await expect(fit({ prompt: 'Q:' })).rejects.toThrow(/--prompt: it must hold \{input\}/);
  await expect(fit({ model: 'openai:gpt-4o' })).rejects.toThrow(/hidden states/);
  await expect(fit({ out: join(home, 'id.jsonl') })).rejects.toThrow(/this is an input/);
  await expect(fit({ model: `hf:${home}` })).rejects.toThrow(/model's own folder/);
  expect(existsSync(detector)).toBe(false);
});

test('another model, and a file that is damaged, newer or foreign, are refused', async () => {
  const { fit, detector, model } = setUp();
  await fit();
  const other = simulatedTracer('other').model;
  await expect(loadDetector({ detector, model: other })).rejects.toThrow(/fitted to simulated, and other is another/);
  await expect(loadDetector({ detector, model: { ...model, fingerprint: 'new' } })).rejects.toThrow(/have changed/);
  const text = readFileSync(detector, 'utf8');
  for (const [content, message] of [
    [text.replace('Q: ', 'Question: '), /damaged or edited/],
    [text.replace('"version":1', '"version":2'), /format 2/],
    [text.slice(0, 500), /not a whole detector/],
    ['[]', /not a whole detector/],
  ]) {
    writeFileSync(detector, content);
    await expect(loadDetector({ detector, model })).rejects.toThrow(message);
  }
});

test('a detector moves with the adapter beside it', async () => {
  const { fit, detector, home } = setUp();
  await fit();
  await writeDetector(join(home, 'old/detector.json'), {
    ...(await readDetector(detector)),
    model: `hf:${home}/old/adapter`,
  });
  renameSync(join(home, 'old'), join(home, 'new'));
  expect((await readDetector(join(home, 'new/detector.json'))).model).toBe(`hf:${home}/new/adapter`);
});

test('a stream is answered line by line, while it is still open', async () => {
  const { fit, detector, model, home } = setUp();
  await fit();
  const inputs = new PassThrough();
  const verdicts = oodScore({ detector, model, inputs, home });
  for (const [text, verdict] of [
    ['far', 'out'],
    ['', 'unscored'],
    ['usual 1', 'in'],
  ]) {
    inputs.write(`${text}\n`);
    expect((await verdicts.next()).value).toMatchObject({ input: text, verdict });
  }
  inputs.end();
  expect((await verdicts.next()).done).toBe(true);
});

test('an endless stream is read only a little ahead of its verdicts', async () => {
  const { fit, detector, model, home } = setUp();
  await fit();
  let written = 0;
  async function* endless() {
    for (;;) yield Buffer.from(`input ${++written}\n`);
  }
  for await (const { line } of oodScore({ detector, model, home, inputs: endless() })) if (line === 100) break;
  expect(written).toBeLessThan(130);
});

test('a file is traced once', async () => {
  const { fit, detector, model, home, prompts } = setUp();
  await fit();
  const before = prompts.length;
  for (const _ of [1, 2]) {
    const lines = [];
    for await (const row of oodScore({ detector, model, home, inputs: join(home, 'far.jsonl') })) lines.push(row.line);
    expect(lines).toEqual(Array.from({ length: 20 }, (_, index) => index + 1));
  }
  expect(prompts.length - before).toBe(20);
});
