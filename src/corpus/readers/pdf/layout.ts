import { isListingHeading } from '../back-matter.js';
import { addItem, type Block, describeRow } from '../outline.js';
import { endsSentence } from '../paragraphs.js';
import { type Group, groupLines } from './groups.js';
import { type Line, MARKER, usual } from './lines.js';

/** The type that most of the text is set in. */
interface Body {
  size: number;
  /** A file that was merged from several has a copy of the font for each. */
  fonts: Set<string>;
  isMonospaced: boolean;
}

const LONGEST_HEADING = 150;
/** The dots that lead to a page number in a table of contents or an index. */
const LEADER = /(\. ?){5}[\s\divx,–-]*$/;

/**
 * A PDF only says where its letters stand. This finds the paragraphs, headings, lists and table rows from sizes and
 * gaps, in the order of drawing, which is the order of reading in what word processors, TeX and browsers write.
 */
export function layOut(lines: readonly Line[], joinLines: (lines: string[]) => string): Block[] {
  const body = findBody(lines);
  const rows = groupLines(lines.filter((line) => !LEADER.test(line.text))).filter((row) => !isNoText(row, body));
  const textOf = (group: Group): string => joinLines(group.map((line) => line.text));
  const blocks: Block[] = [];
  let header: string[] = [];
  // By size of type, since footnotes and captions may stand between the two halves of a paragraph.
  const unfinished = new Map<number, { paragraph: { text: string }; last: Line }>();
  for (const [index, row] of rows.entries()) {
    if (row.length > 1) {
      if (row.length !== header.length && isHeader(row, rows[index + 1])) header = row.map(textOf);
      else addItem(blocks, describeRow(row.length === header.length ? header : [], row.map(textOf)));
      continue;
    }
    const group = row[0]!;
    const { size } = group[0]!;
    const text = textOf(group);
    const level = headingLevel(group, text, body);
    const open = unfinished.get(size);
    unfinished.delete(size);
    if (size >= body.size) header = [];
    if (level !== undefined) {
      blocks.push({ kind: 'heading', level, text });
      unfinished.clear();
    } else if (MARKER.test(text)) addItem(blocks, text.replace(MARKER, ''));
    else {
      const paragraph = open && goesOn(open.last, group[0]!) ? open.paragraph : addParagraph(blocks);
      paragraph.text = paragraph.text ? joinLines([paragraph.text, text]) : text;
      if (!endsSentence(text)) unfinished.set(size, { paragraph, last: group.at(-1)! });
    }
  }
  return blocks;
}

function findBody(lines: readonly Line[]): Body {
  const size = usual(lines, (line) => line.size);
  const pages = new Map<number, Line[]>();
  for (const line of lines) if (line.size === size) pages.set(line.page, [...(pages.get(line.page) ?? []), line]);
  const fonts = new Set([...pages.values()].map((page) => usual(page, (line) => line.font)));
  return { size, fonts, isMonospaced: usual(lines, (line) => line.isMonospaced) };
}

/** Code, a displayed formula, or a label within a figure. */
function isNoText(row: readonly Group[], body: Body): boolean {
  const lines = row.flat();
  const text = lines.map((line) => line.text).join(' ');
  const isCode = !body.isMonospaced && lines.every((line) => line.isMonospaced);
  const inWords = text.match(/\p{L}{3,}/gu)?.join('').length ?? 0;
  const isFormula = /[=∑∫∈≤≥]|[({[] ?$|^[)}\]]/.test(text) && inWords < text.length / 2;
  const isLabel =
    row.length === 1 && lines.length === 1 && lines[0]!.size < body.size && !body.fonts.has(lines[0]!.font);
  return isCode || isFormula || (isLabel && text.length < 50 && !endsSentence(text) && !isListingHeading(text));
}

/** A header is set in one font of its own. */
function isHeader(row: readonly Group[], below: readonly Group[] | undefined): boolean {
  const { font } = row[0]![0]!;
  return row.length === below?.length && row.every((cell) => cell[0]!.font === font) && below.at(-1)![0]!.font !== font;
}

/** Larger type ranks higher. Type of the body's size in another font ranks last. */
function headingLevel(group: Group, text: string, body: Body): number | undefined {
  const { size, font } = group[0]!;
  if (text.length > LONGEST_HEADING || group.length > 3 || !/\p{L}{2}/u.test(text)) return undefined;
  if (size > 1.08 * body.size) return text.endsWith('.') && text.split(' ').length > 8 ? undefined : body.size / size;
  if (size < 0.85 * body.size || group.length > 1) return undefined;
  if (isListingHeading(text)) return 1;
  return !body.fonts.has(font) && /^[\p{Lu}\d].*[^.,;:]$/u.test(text) && text.split(' ').length <= 10 ? 2 : undefined;
}

/** Whether a paragraph that broke off in mid-sentence goes on here: in the next column, or on the next page. */
function goesOn(last: Line, next: Line): boolean {
  const hasMoved = next.page > last.page || next.y < last.y;
  return next.page <= last.page + 2 && (/^\p{Ll}/u.test(next.text) || (hasMoved && last.text.length > 30));
}

function addParagraph(blocks: Block[]): { text: string } {
  const paragraph = { kind: 'paragraph' as const, text: '' };
  blocks.push(paragraph);
  return paragraph;
}
