import { stat } from 'node:fs/promises';
import type { AsyncBuffer } from 'hyparquet';
import { InputError, LacunaError, messageOf } from '../errors.js';
import { readWhole } from './bytes.js';
import type { Fields } from './fields.js';
import { EXPANSION_REFUSAL, expandsTooFar, inMebibytes, LIMITS } from './limits.js';
import type { FileRecord } from './record.js';
import { nameOf, type Source } from './source.js';

/** The rows of a Parquet file, one row group in memory at a time. */
export async function* readParquet(source: Source): AsyncGenerator<FileRecord> {
  const name = nameOf(source);
  const { parquetMetadataAsync, parquetReadObjects } = await import('hyparquet');
  const { compressors } = await import('hyparquet-compressors');
  try {
    const file = await openForSeeking(source);
    const metadata = await parquetMetadataAsync(file);
    const sizes = metadata.row_groups.map((group) => Number(group.total_byte_size));
    if (
      expandsTooFar(
        file.byteLength,
        sizes.reduce((sum, size) => sum + size, 0),
      )
    ) {
      throw new InputError(`${name}: ${EXPANSION_REFUSAL}`);
    }
    if (sizes.some((size) => size > LIMITS.rowGroup)) {
      throw new InputError(
        `${name}: a row group may hold ${inMebibytes(LIMITS.rowGroup)} at most. Save it with smaller ones.`,
      );
    }
    let line = 0;
    for (const group of metadata.row_groups) {
      const range = { rowStart: line, rowEnd: line + Number(group.num_rows) };
      for (const row of await parquetReadObjects({ file, metadata, compressors, ...range })) {
        line++;
        yield { line, place: `${name}, row ${line}`, fields: asJson(row) as Fields };
      }
    }
  } catch (error) {
    if (error instanceof LacunaError) throw error;
    throw new InputError(`${name}: the Parquet file is damaged or cut short (${messageOf(error)}).`);
  }
}

/** Parquet keeps its index at the end, so a pipe or a packed file must be held whole. */
async function openForSeeking(source: Source): Promise<AsyncBuffer> {
  if (typeof source === 'string' || !source.path || !(await stat(source.path)).isFile()) {
    return new Uint8Array(await readWhole(source)).buffer;
  }
  await source.stream[Symbol.asyncIterator]().return?.();
  return (await import('hyparquet')).asyncBufferFromFile(source.path);
}

/** The values that the same row would have in JSON. */
function asJson(value: unknown): unknown {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof Date) return value.toJSON();
  if (Array.isArray(value)) return value.map(asJson);
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, asJson(inner)]));
}
