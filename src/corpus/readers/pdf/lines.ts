import { raise } from '../outline.js';

/** A run of text on one baseline with no wide gap in it. Measures are in points, and `y` grows down the page. */
export interface Line {
  page: number;
  text: string;
  left: number;
  right: number;
  y: number;
  /** The size and font of its longest piece. */
  size: number;
  font: string;
  isMonospaced: boolean;
  /** Whether it lies in the top or bottom margin. */
  isAtEdge: boolean;
}

/** The mark of a list item, with the private characters that symbol fonts use for bullets. */
export const MARKER = /^(?:[•‣◦▪●○■➢✓*–\ue000-\uf8ff-]|\(?(?:\d{1,3}|[a-z])[.)])(?: |$)/;

/** A gap of more than this many font sizes parts two cells or columns. */
const WIDE_GAP = 1.6;

/** Joins the pieces that a page draws one after another into lines. */
export function joinPieces(pieces: readonly Line[]): Line[] {
  const lines: Line[] = [];
  let longest = 0;
  let isSpaced = false;
  for (const piece of pieces) {
    if (piece.text.trim() === '') {
      isSpaced ||= piece.text !== '';
      continue;
    }
    const line = lines.at(-1);
    if (line && continues(line, piece)) {
      const isRaised = piece.size < 0.9 * line.size && piece.y < line.y - 0.2 * line.size;
      const space = isSpaced || piece.left - line.right > 0.15 * line.size ? ' ' : '';
      line.text += space + (isRaised ? raise(piece.text) : piece.text);
      line.right = piece.right;
      line.isMonospaced &&= piece.isMonospaced;
      if (piece.text.length > longest) Object.assign(line, { y: piece.y, size: piece.size, font: piece.font });
      longest = Math.max(longest, piece.text.length);
    } else {
      lines.push({ ...piece });
      longest = piece.text.length;
    }
    isSpaced = false;
  }
  return lines;
}

/** Leaves out page numbers, and the headers and footers that come back in the same place on several pages. */
export function withoutRunningLines(lines: readonly Line[], pageCount: number): Line[] {
  // A sentence must come back word for word; a label may have the page's number in it.
  const keyOf = ({ text, y }: Line): string =>
    `${Math.round(y / 4)} ${/[.!?]$/.test(text) ? text : text.replace(/\d+/g, '#')}`;
  const counts = new Map<string, number>();
  for (const line of lines) if (line.isAtEdge) counts.set(keyOf(line), (counts.get(keyOf(line)) ?? 0) + 1);
  const isPageNumber = (text: string): boolean => /^(page )?[- ]*(\d+|[ivx]+)[- ]*((of|\/) ?\d+)?$/i.test(text);
  const least = pageCount > 3 ? 3 : 2;
  const running = lines.filter(
    (line) => line.isAtEdge && (isPageNumber(line.text) || counts.get(keyOf(line))! >= least),
  );
  // The name of a short chapter does not come back, but it stands level with the page number.
  const levelOf = ({ page, y }: Line): string => `${page} ${Math.round(y)}`;
  const levels = new Set(running.map(levelOf));
  return lines.filter((line) => !levels.has(levelOf(line)));
}

/** The value that covers the most text. */
export function usual<Value>(lines: readonly Line[], valueFor: (line: Line) => Value): Value {
  const lengths = new Map<Value, number>();
  for (const line of lines) lengths.set(valueFor(line), (lengths.get(valueFor(line)) ?? 0) + line.text.length);
  return [...lengths].reduce((most, entry) => (entry[1] > most[1] ? entry : most))[0];
}

function continues(line: Line, piece: Line): boolean {
  const size = Math.max(line.size, piece.size);
  const gap = piece.left - line.right;
  const isLabel = line.text.length <= 8 && (MARKER.test(line.text) || /^\d+(\.\d+)+\.?$/.test(line.text));
  return (
    Math.abs(piece.y - line.y) < 0.6 * size && piece.left > line.left - size && gap < (isLabel ? 4 : WIDE_GAP) * size
  );
}
