import { isUtf8 } from 'node:buffer';
import { InputError } from '../errors.js';
import { peek, reaching } from './peek.js';
import { lookAhead, nameOf, type Source } from './source.js';

const SNIFFED_BYTES = 4096;

/** Bytes as text: UTF-8 or UTF-16, with or without a byte-order mark, or else Windows-1252. */
export async function* decode(source: Source, bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const { head, all } = await peek(bytes, reaching(lookAhead(source, SNIFFED_BYTES)));
  const start = Buffer.concat(head).subarray(0, SNIFFED_BYTES);
  const wide = findUtf16(start);
  if (wide) {
    const decoder = new TextDecoder(wide);
    for await (const chunk of all) yield decoder.decode(chunk, { stream: true });
    return;
  }
  let unfinished: Buffer = Buffer.alloc(0);
  for await (const chunk of all) {
    if (start.includes(0)) throw new InputError(`${nameOf(source)}: this is not a text file.`);
    const joined = Buffer.concat([unfinished, chunk]);
    const end = lastBoundary(joined);
    unfinished = joined.subarray(end);
    yield decodeNarrow(joined.subarray(0, end));
  }
  yield decodeNarrow(unfinished);
}

function findUtf16(start: Buffer): 'utf-16le' | 'utf-16be' | undefined {
  if (start[0] === 0xff && start[1] === 0xfe) return 'utf-16le';
  if (start[0] === 0xfe && start[1] === 0xff) return 'utf-16be';
  const even = start.filter((byte, index) => byte === 0 && index % 2 === 0).length;
  const odd = start.filter((byte, index) => byte === 0 && index % 2 === 1).length;
  if (Math.max(even, odd) < start.length / 20) return undefined;
  if (odd > 10 * even) return 'utf-16le';
  return even > 10 * odd ? 'utf-16be' : undefined;
}

/** Where to cut so that no UTF-8 character is split: before the last lead byte, if it is near the end. */
function lastBoundary(bytes: Buffer): number {
  for (let index = bytes.length - 1; index >= Math.max(0, bytes.length - 3) && bytes[index]! >= 0x80; index--) {
    if (bytes[index]! >= 0xc0) return index;
  }
  return bytes.length;
}

function decodeNarrow(bytes: Buffer): string {
  // Without `stream`, some releases of Node take Windows-1252 for Latin-1 and lose the curly quotes.
  return isUtf8(bytes) ? bytes.toString() : new TextDecoder('windows-1252').decode(bytes, { stream: true });
}
