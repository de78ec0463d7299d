import { existsSync, statSync } from 'node:fs';
import { applyEdits, modify, parse } from 'jsonc-parser';
import { escapeControls, toJson } from '../controls.js';
import { isSuite } from '../corpus/is-suite.js';
import { InputError, LacunaError } from '../errors.js';
import type { OutputKind } from '../files/check-output.js';
import { type Fields, findKey } from '../files/fields.js';
import { writeOutput } from '../files/output.js';
import { fileWith, type ReadSettings } from '../files/source.js';
import { readText } from '../files/text.js';
import { groupBy, lastWhere } from '../lists.js';
import type { Watcher } from '../progress.js';
import { type ReadRow, readSuite, rowFields } from '../suite/read.js';
import { isLive, parseRow, type SuiteRow } from '../suite/row.js';

const START = 4096;

/** Where a row's evidence stands: its document's number, its passage's, and its place in that. */
export type Position = readonly number[];

/** A row that was in the file, and what is to change in it. */
export interface OldRow extends ReadRow {
  position?: Position;
  changes: Partial<SuiteRow>;
}

export interface NewRow {
  row: SuiteRow;
  position: Position;
}

/** A suite as it lies on the disk. Writing it again leaves every line that has no reason to change as it is. */
export class SuiteFile {
  private constructor(
    readonly path: string,
    readonly rows: readonly OldRow[],
    readonly text: string,
    private readonly settings: ReadSettings,
  ) {}

  /** What a new row goes through before it is written. */
  finish = (row: SuiteRow): SuiteRow => row;

  /** Any other file is taken to be empty: `checkOutput` says whether it may be replaced. */
  static async open(path: string, settings: ReadSettings & Watcher): Promise<SuiteFile> {
    const text = await textOf(path, settings);
    if (text.trim() === '' || !(await SUITE.isOwn(text.slice(0, START), path)))
      return new SuiteFile(path, [], text, settings);
    return SuiteFile.read(path, settings, text);
  }

  /** Refuses a file that is no suite. */
  static async read(path: string, settings: ReadSettings & Watcher, known?: string): Promise<SuiteFile> {
    const text = known ?? (await textOf(path, settings));
    const rows = await readSuite(path, settings);
    const lines = text.split('\n');
    const stray = rows.find(
      ({ line }, at) => !/^\s*\{.*\},?\s*$/s.test(lines[line - 1] ?? '') || line === rows[at - 1]?.line,
    );
    if (stray) {
      throw new InputError(
        `${stray.place}: this is not one row of JSON on one line, as after a spreadsheet or a formatter has saved the ` +
          'suite. It can be asked as it is. To bring it up to date, save it as JSON Lines.',
      );
    }
    return new SuiteFile(
      path,
      rows.map((row) => ({ ...row, changes: {} })),
      text,
      settings,
    );
  }

  /** Each new row goes behind the last row that comes before it in the documents. */
  textWith(added: readonly NewRow[]): string {
    const placed = this.rows.filter(({ position }) => position).sort((a, b) => compare(a.position!, b.position!));
    const behind = groupBy(
      added.toSorted((a, b) => compare(a.position, b.position)),
      ({ position }) => {
        const isBefore = (at: number): boolean => compare(placed[at]!.position!, position) <= 0;
        return placed.length > 0 && isBefore(0) ? placed[lastWhere(placed.length, isBefore)]!.line : 0;
      },
    );
    const byLine = new Map(this.rows.map((old) => [old.line, old]));
    const lines = this.rows.length > 0 ? this.text.replace(/\n$/, '').split('\n') : [];
    const written: string[] = [];
    let waiting = behind.get(0) ?? [];
    const flush = (): void => {
      for (const { row } of waiting) written.push(toJson(this.finish(row)));
      waiting = [];
    };
    for (const [index, line] of lines.entries()) {
      const old = byLine.get(index + 1);
      // A new row follows the outdated one that it replaces.
      if (old?.position) flush();
      written.push(old ? changed(line, old) : line);
      waiting.push(...(behind.get(index + 1) ?? []));
    }
    flush();
    return written.map((line) => `${line}\n`).join('');
  }

  /** Sets some fields of one row, and removes those that are undefined. Returns the suite as it then lies on the disk. */
  async edit(old: OldRow, changes: Fields): Promise<SuiteFile> {
    const lines = this.text.split('\n');
    const line = withFields(lines[old.line - 1]!, changes);
    const fields = rowFields(parse(line));
    const row = parseRow(fields, old.place);
    const text = lines.with(old.line - 1, line).join('\n');
    await this.replaceWith(text);
    const rows = this.rows.map((one) => (one === old ? { ...old, fields, row } : one));
    return new SuiteFile(this.path, rows, text, this.settings);
  }

  async replaceWith(text: string): Promise<void> {
    if ((await textOf(this.path, this.settings)) !== this.text) {
      throw new LacunaError(`${this.path} was edited while its questions were written, and is left as it is.`);
    }
    if (text !== this.text) await writeOutput(this.path, text);
  }
}

/** How many more questions a suite can take under `--limit`. */
export function roomIn(rows: readonly OldRow[], limit = Number.POSITIVE_INFINITY): number {
  return limit - rows.map(currentRow).filter(isLive).length;
}

export function currentRow({ row, changes }: OldRow): SuiteRow {
  return { ...row, ...changes };
}

function changed(line: string, { row, changes }: OldRow): string {
  const differing = Object.entries(changes).filter(([field, value]) => row[field as keyof SuiteRow] !== value);
  return withFields(line, Object.fromEntries(differing));
}

/** The rest of the line stays as it was typed. */
function withFields(line: string, fields: Fields): string {
  let text = line;
  for (const [field, value] of Object.entries(fields)) {
    const key = findKey(Object.keys(parse(text)), [field]) ?? field;
    text = escapeControls(applyEdits(text, modify(text, [key], value, {})));
  }
  return text;
}

function compare(one: Position, other: Position): number {
  return one.map((part, at) => part - other[at]!).find((difference) => difference !== 0) ?? 0;
}

async function textOf(path: string, settings: ReadSettings): Promise<string> {
  return existsSync(path) && statSync(path).isFile() ? readText(fileWith(path, settings)) : '';
}

/** One that is damaged is still known by its fields, so that the damage can be named. */
export const SUITE: OutputKind = {
  name: 'suite',
  isOwn: (start, path) => /\bquestion\b.*\bevidence\b.*\bwriter\b/s.test(start.replaceAll('\0', '')) || isSuite(path),
};
