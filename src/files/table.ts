import { pipeline, Readable } from 'node:stream';
import { InputError, LacunaError, messageOf } from '../errors.js';
import { LIMITS } from './limits.js';
import { peek, reaching } from './peek.js';
import { nameOf, placeOf, type Source } from './source.js';
import { countLineEnds, streamText } from './text.js';

export interface Row {
  /** The line that the row starts on. */
  line: number;
  /** Trimmed. */
  cells: string[];
}

const SAMPLED_ROWS = 50;

/**
 * The rows of a CSV or TSV file, the header among them if there is one: `readRecords` tells it apart. The separator is
 * found from the content or a `sep=` line. Empty rows and a title above the table are left out.
 */
export function readRows(source: Source): AsyncGenerator<Row> {
  return parseRows(source, streamText(source));
}

export async function* parseRows(source: Source, chunks: AsyncIterable<string>): AsyncGenerator<Row> {
  const { head, all } = await peek(splitRows(source, chunks), (_, count) => count >= SAMPLED_ROWS);
  const filled = (row: Row): number => row.cells.filter(Boolean).length;
  const first = head.find((row) => filled(row) > 1);
  for await (const row of all) if (!first || row.line >= first.line) yield row;
}

async function* splitRows(source: Source, chunks: AsyncIterable<string>): AsyncGenerator<Row> {
  const { parse } = await import('csv-parse');
  const { parse: parseSample } = await import('csv-parse/sync');
  const { head, all } = await peek(chunks, reaching(200_000));
  const sample = head.join('');
  const options = {
    relax_quotes: true,
    relax_column_count: true,
    record_delimiter: '\n',
    max_record_size: LIMITS.line,
  };
  const agreement = (delimiter: string): number => {
    const rows = parseSample(sample, { ...options, delimiter, to: SAMPLED_ROWS, skip_records_with_error: true });
    const widths = rows.map((cells) => cells.length).filter((width) => width > 1);
    return Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
  };
  const stated = /^"?sep=(.)/i.exec(sample)?.[1];
  const usual = /\.tsv\b/i.test(nameOf(source)) ? ['\t', ',', ';', '|'] : [',', '\t', ';', '|'];
  const delimiter = stated ?? usual.toSorted((one, other) => agreement(other) - agreement(one))[0]!;
  let line = 1;
  try {
    for await (const cells of pipeline(Readable.from(all), parse({ ...options, delimiter }), () => {})) {
      const row: Row = { line, cells: cells.map((cell: string) => cell.trim()) };
      line += 1 + countLineEnds(cells.join(''));
      if (row.cells.some(Boolean) && !(stated && row.line === 1)) yield row;
    }
  } catch (error) {
    throw error instanceof LacunaError ? error : new InputError(`${placeOf(source, line)}: ${messageOf(error)}`);
  }
}
