import { type Options, parse } from 'csv-parse/sync';
import { findKey } from './fields.js';
import { LIMITS } from './limits.js';

/** In a tie the earlier wins: commas turn up in every row by chance more often than tabs or semicolons do. */
const SEPARATORS = ['\t', ';', ',', '|'];
const NO_SEPARATOR = '\x1f';
const SAMPLED_ROWS = 50;

const LENIENT: Options = {
  relax_quotes: true,
  relax_column_count: true,
  ltrim: true,
  record_delimiter: '\n',
  max_record_size: LIMITS.line,
};

/** How to parse a table that starts with this text: by the separator that gives a header, or rows of one width. */
export function sniffDialect(sample: string, expected: readonly string[]): Options {
  const stated = /^"?sep=(.)/i.exec(sample)?.[1];
  if (stated) return { ...LENIENT, delimiter: stated };
  // Many programs write tab-separated files with no quoting, where a cell may open a quote and never close it.
  const dialects = [...SEPARATORS.map((delimiter) => ({ delimiter })), { delimiter: '\t', quote: false }];
  const trials = dialects.map((dialect) => tryDialect(sample, { ...LENIENT, ...dialect }, expected));
  const best = trials.sort(
    (one, other) =>
      Number(other.hasHeader) - Number(one.hasHeader) || other.agreement - one.agreement || other.width - one.width,
  )[0]!;
  const firstLine = /\S.*/.exec(sample)?.[0].replaceAll('"', '') ?? '';
  const isOneColumn = !best.hasHeader && (best.agreement < 0.5 || findKey([firstLine], expected) !== undefined);
  return isOneColumn ? { ...LENIENT, delimiter: NO_SEPARATOR } : best.dialect;
}

interface Trial {
  dialect: Options;
  hasHeader: boolean;
  /** The most common number of cells above one. */
  width: number;
  /** The share of rows that have that width. */
  agreement: number;
}

function tryDialect(sample: string, dialect: Options, expected: readonly string[]): Trial {
  let isCut = false;
  const onSkip = (): undefined => {
    isCut = true;
  };
  const options = { ...dialect, to: SAMPLED_ROWS, skip_records_with_error: true, on_skip: onSkip };
  const rows = parse(sample, options).filter((cells) => cells.some((cell) => cell.trim()));
  // A title or a comment may stand above the table.
  const first = rows.slice(0, 6).findIndex((cells) => cells.length > 1);
  const widths = rows.slice(Math.max(0, first)).map((cells) => cells.length);
  const countOf = (width: number): number => (width > 1 ? widths.filter((other) => other === width).length : 0);
  const width = widths.toSorted((one, other) => countOf(other) - countOf(one))[0] ?? 1;
  const hasHeader = rows
    .slice(0, 10)
    .some((cells) => cells.length > 1 && cells.length === width && findKey(cells, expected));
  // One row proves little: a title with a comma in it is one row.
  return {
    dialect,
    hasHeader,
    width,
    agreement: countOf(width) / Math.max(1, widths.length + Number(isCut), Math.min(2, rows.length)),
  };
}
