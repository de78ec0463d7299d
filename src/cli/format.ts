import type { Difference } from '../stats/paired.js';
import type { Rate } from '../stats/rate.js';

/** Text from a document or a model, on one line and without the characters that could drive a terminal. */
export function plain(text: string): string {
  return text.replace(/[\r\n\t]+/g, ' ').replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '');
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

export function formatRate({ n, value, interval: [low, high] }: Rate): string {
  return n === 0 ? 'not measured' : `${percent(value)} (${percent(low)} to ${percent(high)}, n = ${n})`;
}

export function formatDifference({ value, interval: [low, high], p }: Difference): string {
  const points = (share: number): string => `${share > 0 ? '+' : ''}${(100 * share).toFixed(1)}`;
  return `${points(value)} points (${points(low)} to ${points(high)}, p ${p < 0.001 ? '< 0.001' : `= ${p.toFixed(3)}`})`;
}

export function count(number: number, noun: string, plural = `${noun}s`): string {
  return `${number.toLocaleString('en')} ${number === 1 ? noun : plural}`;
}

export function duration(milliseconds: number): string {
  const seconds = Math.max(1, Math.round(milliseconds / 1000));
  if (seconds < 60) return `${seconds}s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

/** Rows as aligned columns, indented by two spaces. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(plain));
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach((cell, column) => {
      if (column < row.length - 1) widths[column] = Math.max(widths[column] ?? 0, cell.length);
    });
  }
  return cells.map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')}`.trimEnd());
}
