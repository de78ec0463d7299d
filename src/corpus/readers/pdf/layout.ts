import { isListingHeading } from '../back-matter.js';
import { type Block, describeRow } from '../outline.js';
import { endsSentence } from '../paragraphs.js';
import { type Line, MARKER, usual } from './lines.js';

/** Lines that belong together: a paragraph, a heading, or a cell of a table. */
type Group = Line[];

const LONGEST_HEADING = 150;
/** The dots that lead to a page number in a table of contents or an index. */
const LEADER = /(\. ?){5}[\s\divx,–-]*$/;

/**
 * A PDF only says where its letters stand. This finds the paragraphs, headings, lists and table rows from sizes and
 * gaps, in the order of drawing, which is the order of reading in what word processors, TeX and browsers write.
 */
export function layOut(all: readonly Line[], joinLines: (lines: string[]) => string): Block[] {
  const body = { size: usual(all, (line) => line.size), font: usual(all, (line) => line.font) };
  const isTyped = usual(all, (line) => line.isMonospaced);
  const lines = all.filter((line) => !LEADER.test(line.text));
  const rows = findRows(groupLines(lines)).filter(
    (cells) => isTyped || !cells.flat().every((line) => line.isMonospaced),
  );
  const textOf = (group: Group): string => joinLines(group.map((line) => line.text));
  const blocks: Block[] = [];
  let header: Group[] | undefined;
  let unfinished: { block: { text: string }; last: Line } | undefined;
  for (const [index, cells] of rows.entries()) {
    const group = cells[0]!;
    const [first, last] = [group[0]!, group.at(-1)!];
    const text = textOf(group);
    const level = cells.length === 1 ? headingLevel(group, text, body) : undefined;
    if (cells.length > 1) {
      const below = rows[index + 1];
      const isHeader =
        cells.length !== header?.length &&
        cells.length === below?.length &&
        cells.at(-1)![0]!.font !== below.at(-1)![0]!.font &&
        cells.every((cell) => cell[0]!.font === first.font);
      if (isHeader) header = cells;
      else addItem(blocks, describeRow(cells.length === header?.length ? header.map(textOf) : [], cells.map(textOf)));
    } else if (level !== undefined) {
      blocks.push({ kind: 'heading', level, text });
      [header, unfinished] = [undefined, undefined];
    } else if (MARKER.test(text)) {
      addItem(blocks, text.replace(MARKER, ''));
      unfinished = undefined;
    } else if (unfinished && goesOn(unfinished.last, first)) {
      unfinished.block.text = joinLines([unfinished.block.text, text]);
      unfinished = endsSentence(text) ? undefined : { block: unfinished.block, last };
    } else {
      const block = { kind: 'paragraph' as const, text };
      blocks.push(block);
      // Footnotes and captions may stand between the two halves of a paragraph.
      if (first.size >= body.size) [header, unfinished] = [undefined, endsSentence(text) ? undefined : { block, last }];
    }
  }
  return blocks;
}

function groupLines(lines: readonly Line[]): Group[] {
  const steps = lines.slice(1).map((line, index) => (line.y - lines[index]!.y) / line.size);
  const likely = steps.filter(
    (step, index) =>
      step > 0.9 && step < 2.6 && !endsSentence(lines[index]!.text) && lines[index]!.size === lines[index + 1]!.size,
  );
  const leading = likely.sort((one, other) => one - other)[Math.floor(likely.length / 2)] ?? 1.3;
  const groups: Group[] = [];
  for (const line of lines) {
    const group = groups.at(-1);
    if (group && follows(group, line, leading)) group.push(line);
    else groups.push([line]);
  }
  return groups;
}

/** Whether a line is the next one of this paragraph. `leading` is the usual step between lines, in font sizes. */
function follows(group: Group, line: Line, leading: number): boolean {
  const last = group.at(-1)!;
  const step = (line.y - last.y) / line.size;
  const isBelow =
    line.page === last.page && step > 0.5 && step < 1.2 * leading && line.left < last.right && line.right > last.left;
  if (!isBelow || Math.abs(line.size - last.size) > 0.06 * line.size) return false;
  const right = Math.max(line.right, group[0]!.right, group.at(-2)?.right ?? 0);
  const firstWord = (line.right - line.left) * (line.text.split(' ')[0]!.length / line.text.length);
  const isShort = last.right + firstWord + 2 * line.size < right;
  const isClosed = endsSentence(last.text) || last.text.endsWith(':');
  if (MARKER.test(line.text) && (isClosed || isShort || MARKER.test(group[0]!.text))) return false;
  if (!isClosed) return !isShort || /^\p{Ll}/u.test(line.text) || right - line.left < 15 * line.size;
  return !isShort && !(line.left > last.left + 0.5 * line.size && !MARKER.test(last.text));
}

/** Narrow groups that stand side by side are the cells of a row. */
function findRows(groups: readonly Group[]): Group[][] {
  const rows: Group[][] = [];
  for (const group of groups) {
    const row = rows.at(-1);
    if (row && isBeside(row.at(-1)!, group)) row.push(group);
    else rows.push([group]);
  }
  return rows;
}

function isBeside(cell: Group, next: Group): boolean {
  const { page, size, left, y } = next[0]!;
  const overlaps = y < cell.at(-1)!.y + size && next.at(-1)!.y > cell[0]!.y - size;
  const isColumnOfProse = cell.length > 5 && cell[0]!.right - cell[0]!.left > 18 * size;
  return page === cell[0]!.page && overlaps && !isColumnOfProse && cell.every((line) => line.right < left + 1);
}

/** Larger type ranks higher. Type of the body's size in another font ranks last. */
function headingLevel(group: Group, text: string, body: { size: number; font: string }): number | undefined {
  const { size, font } = group[0]!;
  if (text.length > LONGEST_HEADING || group.length > 3 || !/\p{L}{2}/u.test(text)) return undefined;
  if (size > 1.08 * body.size) return body.size / size;
  if (size < 0.85 * body.size || group.length > 1) return undefined;
  if (isListingHeading(text)) return 1;
  return size >= 0.97 * body.size &&
    font !== body.font &&
    /^[\p{Lu}\d].*[^.,;:]$/u.test(text) &&
    text.split(' ').length <= 10
    ? 2
    : undefined;
}

/** Whether a paragraph that broke off in mid-sentence goes on here: in the next column, or on the next page. */
function goesOn(last: Line, next: Line): boolean {
  const hasMoved = next.page > last.page || next.y < last.y;
  return (
    Math.abs(next.size - last.size) < 0.06 * next.size &&
    (/^\p{Ll}/u.test(next.text) || (hasMoved && last.text.length > 30))
  );
}

function addItem(blocks: Block[], item: string): void {
  const last = blocks.at(-1);
  if (last?.kind === 'list') last.items.push(item);
  else blocks.push({ kind: 'list', items: [item] });
}
