import { sniff } from './bytes.js';
import { isJson, readJsonRecords } from './json-records.js';
import { readParquet } from './parquet.js';
import { peek, reaching } from './peek.js';
import type { FileRecord, RecordOptions } from './record.js';
import type { Source } from './source.js';
import { readTableRecords } from './table-records.js';
import { streamText } from './text.js';

export type { FileRecord, RecordOptions };

const SAMPLED_TEXT = 2 ** 20;

/** The records of JSON Lines, a JSON array, a keyed JSON object, CSV, TSV or Parquet, told apart by their content. */
export async function* readRecords(given: Source, options: RecordOptions = {}): AsyncGenerator<FileRecord> {
  const { start, source } = await sniff(given);
  if (isParquet(start)) return yield* readParquet(source);
  const { head, all } = await peek(streamText(source), reaching(SAMPLED_TEXT));
  const sample = head.join('');
  if (isJson(source, sample)) yield* readJsonRecords(source, { sample, chunks: all }, options);
  else yield* readTableRecords(source, all, options);
}

/** The byte after the mark opens Parquet's first page header, and is no text. */
export function isParquet(start: Buffer): boolean {
  return start.toString('latin1', 0, 5) === 'PAR1\x15';
}
