import { InputError } from '../errors.js';
import { sniff } from './bytes.js';
import { type Fields, findKey } from './fields.js';
import { isObject, parseJson } from './json.js';
import { splitItems } from './json-items.js';
import { readParquet } from './parquet.js';
import { peek, reaching } from './peek.js';
import { nameOf, placeOf, type Source } from './source.js';
import { parseRows } from './table.js';
import { joinText, splitLines, streamText } from './text.js';

export interface FileRecord {
  /** The line that the record starts on, or in Parquet its row. Counts from 1. */
  line: number;
  /** To start a message with: `facts.csv, line 12`. */
  place: string;
  /** Its key, where the file is one object of records. */
  key?: string;
  /** Read them with `findField`. A table's cells are strings, and a bare JSON string comes as `{ text }`. */
  fields: Fields;
}

export interface RecordOptions {
  /** Every field name that the caller knows. They tell a header from a title or from data, and a record from a wrapper. */
  expected?: readonly string[];
  /** Allows a table without a header, and JSON rows that are arrays: the names for so many columns. */
  headerless?: (width: number) => readonly string[];
}

/** The records of JSON Lines, a JSON array, a keyed JSON object, CSV, TSV or Parquet, told apart by their content. */
export async function* readRecords(given: Source, options: RecordOptions = {}): AsyncGenerator<FileRecord> {
  const { start, source } = await sniff(given);
  if (start.toString('latin1', 0, 4) === 'PAR1') {
    let line = 0;
    for await (const fields of readParquet(source))
      yield { line: ++line, place: `${nameOf(source)}, row ${line}`, fields };
    return;
  }
  const { head, all } = await peek(streamText(source), reaching(2 ** 22));
  const sample = head.join('').trimStart();
  const record = (line: number, value: unknown, key?: string): FileRecord => {
    const place = placeOf(source, line);
    if (isObject(value)) return { line, place, key, fields: value };
    if (typeof value === 'string') return { line, place, key, fields: { text: value } };
    if (Array.isArray(value) && options.headerless)
      return { line, place, key, fields: zip(options.headerless(value.length), value) };
    throw new InputError(`${place}: expected a JSON object.`);
  };
  if (/^[[{].*[\]}]\s*\n\s*[[{]/.test(sample) || /\.(jsonl|ndjson)$/i.test(nameOf(source))) {
    for await (const { line, text } of splitLines(source, all)) {
      if (text.trim()) yield record(line, await parseJson(source, text, line));
    }
  } else if (sample.startsWith('[')) {
    for await (const { line, text } of splitItems(source, all)) yield record(line, await parseJson(source, text, line));
  } else if (sample.startsWith('{')) {
    const text = await joinText(source, all);
    const whole = (await parseJson(source, text)) as Fields;
    if (findKey(Object.keys(whole), options.expected ?? []) || !Object.values(whole).every(isObject))
      yield record(1, whole);
    else {
      for await (const member of splitItems(source, [text])) {
        const [key, value] = Object.entries((await parseJson(source, `{${member.text}}`)) as Fields)[0]!;
        yield record(member.line, value, key);
      }
    }
  } else {
    let names: readonly string[] | undefined;
    for await (const { line, cells } of parseRows(source, all)) {
      if (!names && options.headerless && !findKey(cells, options.expected ?? []))
        names = options.headerless(cells.length);
      if (names) yield record(line, zip(names, cells));
      else names = cells;
    }
  }
}

function zip(names: readonly string[], values: readonly unknown[]): Fields {
  return Object.fromEntries(names.map((name, index) => [name, values[index] ?? '']));
}
