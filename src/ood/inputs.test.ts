import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { scratch } from '../../test/support/scratch.js';
import { readAllInputs, readInputs } from './inputs.js';

const TEXTS = ['Who, then, wrote it?', 'Où est "Zürich"?'];
const FORMS = {
  'a.jsonl': '{"Question": " Who, then, wrote it? "}\n\n{"Question": "Où est \\"Zürich\\"?"}\n',
  'a.json': JSON.stringify(TEXTS, null, 2),
  'a.csv': '\ufeffid;prompt\r\n1;Who, then, wrote it?\r\n2;"Où est ""Zürich""?"\r\n',
  'a.txt': `${TEXTS.join('\r\n')}\r\n`,
};

test.each(Object.entries(FORMS))('%s gives the same inputs as a file and as a stream', async (name, content) => {
  const stream = Readable.from([Buffer.from(content)]);
  for (const source of [join(scratch({ [name]: content }), name), { name: 'stdin', stream, isLive: true }]) {
    const texts = [];
    for await (const { text } of readInputs(source)) texts.push(text);
    expect(texts).toEqual(TEXTS);
  }
});

test('an unknown field is named, and --text-field settles it', async () => {
  const path = join(scratch({ 'a.jsonl': '{"id": 7, "ask": "Why?", "answer": 4}\n' }), 'a.jsonl');
  await expect(readAllInputs(path)).rejects.toThrow(/a\.jsonl, line 1: .*found: id, ask, answer.*--text-field/);
  expect(await readAllInputs(path, 'ask')).toMatchObject([{ line: 1, id: '7', text: 'Why?', answer: '4' }]);
});

test('a file without inputs is refused', async () => {
  await expect(readAllInputs(join(scratch({ 'a.txt': '\n\n' }), 'a.txt'))).rejects.toThrow(/no inputs/);
});
