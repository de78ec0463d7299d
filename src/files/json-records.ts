import { InputError } from '../errors.js';
import { PACKED_NAME } from './bytes.js';
import { type Fields, findKey, zipFields } from './fields.js';
import { isObject, parseJson } from './json.js';
import { splitItems } from './json-items.js';
import { peek } from './peek.js';
import type { FileRecord, RecordOptions } from './record.js';
import { nameOf, placeOf, type Source } from './source.js';
import { countLineEnds, type Line, splitLines } from './text.js';

interface Item {
  line: number;
  key?: string;
  value: unknown;
}

/** Keys that hold a file's records, even beside a `name` or `title` of the file's own. */
const WRAPPERS = ['data', 'rows', 'items', 'records', 'documents', 'articles', 'examples', 'questions', 'tasks'];

/** Whether text that starts like this is JSON, and not a table. */
export function isJson(source: Source, sample: string): boolean {
  if (/\.(jsonl?|ndjson)$/i.test(nameOf(source).replace(PACKED_NAME, ''))) return true;
  return /^\s*(\{\s*["}]|\[\s*["[\]{])/.test(sample);
}

/** The records of JSON Lines, an array, objects side by side, or one object that holds them. `sample` is the text's start. */
export async function* readJsonRecords(
  source: Source,
  { sample, chunks }: { sample: string; chunks: AsyncIterable<string> },
  { expected = [], headerless }: RecordOptions,
): AsyncGenerator<FileRecord> {
  const start = sample.replace(/^(\s*\/\/.*|\s*\/\*[\s\S]*?\*\/)*\s*/, '');
  const items = isJsonLines(start)
    ? parseEach(source, wholeLines(source, chunks))
    : start.startsWith('[')
      ? parseEach(source, splitItems(source, chunks, { level: 1 }))
      : readObjects(source, chunks, expected);
  for await (const { line, key, value } of items) {
    const place = placeOf(source, line);
    const names = Array.isArray(value) && headerless?.(value.length, value);
    if (isObject(value)) yield { line, place, key, fields: value };
    else if (typeof value === 'string') yield { line, place, key, fields: { text: value } };
    else if (names) yield { line, place, key, fields: zipFields(names, value) };
    else throw new InputError(`${place}: expected a JSON object.`);
  }
}

/** A whole value on the first line and more below; or a broken first line above a whole one. */
function isJsonLines(start: string): boolean {
  const [first = '', second = ''] = start.split(/\n+/, 2).map((line) => line.trimEnd());
  const hasMore = start.slice(first.length).trim() !== '';
  if (first.startsWith('[')) return first.endsWith(']') && second.startsWith('[');
  if (!first.startsWith('{')) return true;
  const isBalanced = first.split('{').length === first.split('}').length;
  return (/\},?$/.test(first) && isBalanced && hasMore) || (second.startsWith('{') && second.endsWith('}'));
}

async function* wholeLines(source: Source, chunks: AsyncIterable<string>): AsyncGenerator<Line> {
  for await (const { line, text } of splitLines(source, chunks)) {
    const trimmed = text.trim();
    if (trimmed && !/^(\/\/|#)/.test(trimmed))
      yield { line, text: trimmed.endsWith(',') ? trimmed.slice(0, -1) : trimmed };
  }
}

async function* parseEach(source: Source, pieces: AsyncIterable<Line>): AsyncGenerator<Item> {
  for await (const { line, text } of pieces) yield { line, value: await parseJson(source, text, line) };
}

async function* readObjects(
  source: Source,
  chunks: AsyncIterable<string>,
  expected: readonly string[],
): AsyncGenerator<Item> {
  const { head, all } = await peek(splitItems(source, chunks, { level: 0 }), (_, count) => count === 2);
  if (head.length > 1) return yield* parseEach(source, all);
  for await (const object of all) {
    const whole = (await parseJson(source, object.text, object.line)) as Fields;
    const isRecord = (value: unknown): boolean =>
      isObject(value) && findKey(Object.keys(value), expected) !== undefined;
    const lists = Object.keys(whole).filter((key) => Array.isArray(whole[key]) && isRecord(whole[key][0]));
    const wrappers = isRecord(whole) ? lists.filter((key) => findKey([key], WRAPPERS)) : lists;
    if (wrappers.length > 0) yield* readWrapped(source, object, wrappers);
    else if (isRecord(whole) && isColumnar(whole)) yield* transpose(whole, object.line);
    else if (!isRecord(whole) && Object.values(whole).every(isObject)) {
      for await (const { key, line } of splitMembers(source, object)) yield { line, key, value: whole[key] };
    } else yield { line: object.line, value: whole };
  }
}

async function* readWrapped(source: Source, object: Line, keys: readonly string[]): AsyncGenerator<Item> {
  for await (const { key, line, text } of splitMembers(source, object)) {
    if (keys.includes(key)) yield* parseEach(source, splitItems(source, [text], { level: 1, line }));
  }
}

/** The key of each member of a valid object, and the text of its value. */
async function* splitMembers(source: Source, object: Line): AsyncGenerator<Line & { key: string }> {
  for await (const { line, text } of splitItems(source, [object.text], { level: 1, line: object.line })) {
    const [label, key] = /^("(?:[^"\\]|\\.)*")[^:]*:/.exec(text)!;
    yield { key: JSON.parse(key!), line: line + countLineEnds(label), text: text.slice(label.length) };
  }
}

/** How pandas saves a table by default: `{"title": {"0": …, "1": …}, "text": {"0": …, "1": …}}`. */
function isColumnar(whole: Fields): boolean {
  return Object.values(whole).every(
    (column) => isObject(column) && Object.keys(column).every((key) => /^\d+$/.test(key)),
  );
}

function transpose(whole: Fields, line: number): Item[] {
  const columns = Object.values(whole) as Fields[];
  return Object.keys(columns[0]!).map((row) => ({
    line,
    value: zipFields(
      Object.keys(whole),
      columns.map((column) => column[row]),
    ),
  }));
}
