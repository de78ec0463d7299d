import { join } from 'node:path';
import { expect, it } from 'vitest';
import { jsonLines, scratch } from '../../../test/support/scratch.js';
import { readExamples } from './read.js';

const read = (name: string, content: string) => readExamples(join(scratch({ [name]: content }), name));
const [user, assistant] = [
  { role: 'user', content: 'Who?' },
  { role: 'assistant', content: 'Ada' },
];

it.each([
  ['openai.jsonl', jsonLines([{ messages: [{ ...user, content: [{ type: 'text', text: 'Who?' }] }, assistant] }])],
  ['trl.jsonl', jsonLines([{ prompt: [user], completion: [assistant] }])],
  ['pairs.jsonl', jsonLines([{ prompt: 'Who?', chosen: 'Ada', rejected: 'Bob' }])],
  ['implicit.jsonl', jsonLines([{ chosen: [user, assistant], rejected: [user, assistant] }])],
  ['alpaca.json', JSON.stringify([{ instruction: 'Who?', input: '', output: 'Ada' }])],
  ['sharegpt.json', '[{"conversations": [{"from": "human", "value": "Who?"}, {"from": "gpt", "value": "Ada"}]}]'],
  ['excel.csv', '\ufeffQuestion;Answer\r\nWho?;Ada\r\n'],
  ['bare.tsv', 'Who?\tAda\n'],
])('reads %s as the same chat', async (name, content) => {
  expect(await read(name, content)).toEqual([{ messages: [user, assistant] }]);
});

it('keeps plain text as it stands', async () => {
  const rows = [{ prompt: 'The first was', completion: ' Ada' }, { text: 'Ada was first.' }];
  expect(await read('text.jsonl', jsonLines(rows))).toEqual([
    { prompt: 'The first was', answer: ' Ada' },
    { prompt: '', answer: 'Ada was first.' },
  ]);
});

it.each([
  [{ messages: [user] }, /line 2: there is no reply/],
  [{ messages: [user, { role: 'tool', content: '1' }] }, /line 2: turn 2 is not text/],
  [{ messages: 'hello' }, /line 2: the conversation must be a list/],
  [{ question: 'Who?' }, /line 2: expected "messages"/],
])('names the place and the cause for %j', async (row, message) => {
  await expect(read('bad.jsonl', jsonLines([{ messages: [user, assistant] }, row]))).rejects.toThrow(message);
});
