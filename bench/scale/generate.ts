import { appendFileSync, writeFileSync } from 'node:fs';
import { Random } from '../../src/stats/random.js';
import { generatedDocument } from '../../test/support/generated-corpus.js';
import { npyHeader } from '../../test/support/vector-files.js';

/** As MiniLM's. */
const DIMENSIONS = 384;
const PAGE = 1000;
/** A vector is the sum of one direction from each level, from broad fields to narrow themes, and a little noise. */
const LEVELS = [30, 500, 5000, 5000];

const directions = LEVELS.map((count, level) => {
  const random = new Random('directions', level);
  return Array.from({ length: count }, () => Float32Array.from({ length: DIMENSIONS }, () => random.normal()));
});

/** Writes `<stem>.jsonl`, and `<stem>.npy` with a vector for each of its documents. */
export function generate(stem: string, first: number, count: number): void {
  const random = new Random('vectors', first);
  writeFileSync(`${stem}.jsonl`, '');
  writeFileSync(`${stem}.npy`, npyHeader([count, DIMENSIONS]));
  for (let start = 0; start < count; start += PAGE) {
    const numbers = Array.from({ length: Math.min(PAGE, count - start) }, (_, offset) => first + start + offset);
    appendFileSync(`${stem}.jsonl`, numbers.map((number) => `${JSON.stringify(generatedDocument(number))}\n`).join(''));
    const matrix = new Float32Array(numbers.length * DIMENSIONS);
    for (let row = 0; row < matrix.length; row += DIMENSIONS) {
      const theme = random.int(LEVELS[2]!);
      const [a, b, c] = directions.slice(0, 3).map((level) => level[theme % level.length]!);
      const d = random.pick(directions[3]!);
      for (let at = 0; at < DIMENSIONS; at++)
        matrix[row + at] = a![at]! + b![at]! + c![at]! + d[at]! + random.next() - 0.5;
    }
    appendFileSync(`${stem}.npy`, new Uint8Array(matrix.buffer));
  }
}
