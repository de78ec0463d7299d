import type { FileRecord } from '../../files/record.js';

/** What every format is reduced to before it is cut into sections. All text is plain. */
export type Block =
  | { kind: 'heading'; level: number; text: string }
  | { kind: 'paragraph'; text: string }
  /** The items of a list, or the rows of a table. */
  | { kind: 'list'; items: string[] };

/** One document as its format gives it. */
export interface Outline {
  id?: string;
  title?: string;
  blocks: Block[];
  /** The row that it was made from. */
  row?: FileRecord;
}

/** Stands where markup held words that cannot be recovered, such as a template's variable. Its sentence is left out. */
export const HOLE = '\ufffc';

/** Adds to the list that the blocks end with, or starts one. */
export function addItem(blocks: Block[], item: string): void {
  const last = blocks.at(-1);
  if (last?.kind === 'list') last.items.push(item);
  else blocks.push({ kind: 'list', items: [item] });
}

/** A table's row as one line that names its columns: `Name: Helium; Symbol: He`. */
export function describeRow(header: readonly string[], cells: readonly string[]): string {
  const labelled = cells.map((cell, index) => (cell && header[index] ? `${header[index]}: ${cell}` : cell));
  return labelled.filter((cell) => cell && !cell.includes(HOLE)).join('; ');
}

/** Without colour codes, or the characters that only steer a terminal or a typesetter. */
export function withoutControls(text: string): string {
  return text.replace(/\p{Cc}\[[\d;]+m|[\u00ad\u200b\u2060]|[^\P{Cc}\s]/gu, '');
}

/** One line with single spaces. */
export function squeeze(text: string): string {
  return withoutControls(text).replace(/\s+/g, ' ').trim();
}

/** Takes a heading at the very top as the title, unless the format states another title. */
export function withTitle(blocks: Block[], stated?: string): Outline {
  const [first, ...rest] = blocks;
  if (first?.kind !== 'heading') return { title: stated, blocks };
  const hasRival = rest.some((block) => block.kind === 'heading' && block.level <= first.level);
  if (stated) return { title: stated, blocks: first.text === stated ? rest : blocks };
  return hasRival ? { title: first.level === 1 ? first.text : undefined, blocks } : { title: first.text, blocks: rest };
}

/** Digits as a superscript, since 10 with a raised 6 must not read as 106. */
export function raise(text: string): string {
  return text.replace(/\d|^[−-](?=\d)/g, (character) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(character)] ?? '⁻');
}
