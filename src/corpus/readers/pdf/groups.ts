import { endsSentence } from '../paragraphs.js';
import { type Line, MARKER } from './lines.js';

/** Lines that belong together: a paragraph, a heading, or a cell of a table. */
export type Group = Line[];

/** The lines as rows: one group for running text, and several for the cells of a table's row. */
export function groupLines(lines: readonly Line[]): Group[][] {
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
  return findRows(groups);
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
  const isNextItem = MARKER.test(group[0]!.text) && line.left < group[0]!.left + 0.5 * line.size;
  if (MARKER.test(line.text) && (isClosed || isShort || isNextItem)) return false;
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
