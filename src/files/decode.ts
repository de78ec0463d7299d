import { isUtf8 } from 'node:buffer';
import { InputError } from '../errors.js';
import { peek, reaching } from './peek.js';
import { lookAhead, nameOf, type Source } from './source.js';

const SNIFFED_BYTES = 4096;
const BEYOND_ASCII = /[\x80-\xff]+/g;

/**
 * Bytes as text: UTF-8 or UTF-16, with or without a byte-order mark, what an HTML or XML file declares, or else
 * Windows-1252.
 */
export async function* decode(source: Source, bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const name = nameOf(source);
  const { head, all } = await peek(bytes, reaching(lookAhead(source, SNIFFED_BYTES)));
  const start = Buffer.concat(head).subarray(0, SNIFFED_BYTES);
  const encoding = findUtf16(start) ?? findDeclared(Buffer.concat(head));
  const refusal = findRefusal(start, encoding);
  const decoder = encoding && new TextDecoder(encoding);
  let unfinished: Buffer = Buffer.alloc(0);
  for await (const chunk of all) {
    if (refusal) throw new InputError(`${name}: ${refusal}`);
    if (decoder) yield decoder.decode(chunk, { stream: true });
    else {
      const joined = Buffer.concat([unfinished, chunk]);
      const end = lastBoundary(joined);
      unfinished = joined.subarray(end);
      yield decodeUnmarked(name, joined.subarray(0, end));
    }
  }
  yield decodeUnmarked(name, unfinished);
}

function findUtf16(start: Buffer): string | undefined {
  if (start[0] === 0xff && start[1] === 0xfe) return 'utf-16le';
  if (start[0] === 0xfe && start[1] === 0xff) return 'utf-16be';
  // Without a mark, spaces and Latin letters give it away: one of their two bytes is zero.
  const even = start.filter((byte, index) => byte === 0 && index % 2 === 0).length;
  const odd = start.filter((byte, index) => byte === 0 && index % 2 === 1).length;
  if (Math.max(even, odd) < start.length / 20) return undefined;
  if (odd > 10 * even) return 'utf-16le';
  return even > 10 * odd ? 'utf-16be' : undefined;
}

/** A declaration counts only where the bytes are not UTF-8, since editors change the one and leave the other. */
function findDeclared(head: Buffer): string | undefined {
  const start = head.toString('latin1', 0, SNIFFED_BYTES);
  const label = /^\s*</.test(start) && /<(?:meta|\?xml)[^>]*(?:charset|encoding)=["']?([\w-]+)/i.exec(start)?.[1];
  if (!label || isUtf8(head.subarray(0, lastBoundary(head)))) return undefined;
  try {
    const { encoding } = new TextDecoder(label);
    return encoding.startsWith('utf') ? undefined : encoding;
  } catch {
    return undefined;
  }
}

function findRefusal(start: Buffer, encoding: string | undefined): string | undefined {
  const magic = start.toString('hex', 0, 4);
  if (magic === 'fffe0000' || magic === '0000feff') return 'this is UTF-32. Save it as UTF-8.';
  if (magic === '504b0304') return 'this is a zip archive or an Office file. Unpack it, or save it as CSV or text.';
  if (magic === 'd0cf11e0') return 'this is an old or password-protected Office file. Save it as DOCX or CSV.';
  if (magic === '28b52ffd' || magic === 'fd377a58') return 'only gzip and bzip2 are unpacked. Unpack it first.';
  const controls = start.filter((byte) => byte < 9 || (byte > 13 && byte < 26)).length;
  return !encoding && controls > 1 + start.length / 100 ? 'this is not a text file.' : undefined;
}

/** Where to cut so that no UTF-8 character is split: before the last lead byte, if it is near the end. */
function lastBoundary(bytes: Buffer): number {
  for (let index = bytes.length - 1; index >= Math.max(0, bytes.length - 3) && bytes[index]! >= 0x80; index--) {
    if (bytes[index]! >= 0xc0) return index;
  }
  return bytes.length;
}

function decodeUnmarked(name: string, bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  const text = bytes.toString('latin1');
  const runs = text.match(BEYOND_ASCII)!;
  const invalid = runs.filter((run) => !isUtf8(Buffer.from(run, 'latin1')));
  // UTF-8 with lines from a Windows program added. In Windows-1252 alone, few runs are valid UTF-8 by chance.
  const isMixed = invalid.length < 0.8 * runs.length;
  if (!isMixed && isOtherEncoding(text, invalid)) {
    throw new InputError(`${name}: its encoding is not UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.`);
  }
  const decoder = new TextDecoder('windows-1252');
  return text.replace(BEYOND_ASCII, (run) => {
    const runBytes = Buffer.from(run, 'latin1');
    // Without `stream`, some releases of Node take Windows-1252 for Latin-1 and lose the curly quotes.
    return isMixed && isUtf8(runBytes) ? runBytes.toString() : decoder.decode(runBytes, { stream: true });
  });
}

/**
 * Western text has an accent here and there. Cyrillic, Greek and East Asian encodings give whole words beyond ASCII, and
 * those of DOS and the old Mac put accented letters where Windows-1252 has signs or nothing.
 */
function isOtherEncoding(text: string, runs: readonly string[]): boolean {
  const inWords = runs.filter((run) => run.length >= 4).join('').length;
  const signsInWords = text.match(/[A-Za-z][\x81-\x84\x86-\x8b\x8d-\x90\x9d][a-z]/g)?.length ?? 0;
  return inWords > Math.max(7, runs.join('').length / 2) || signsInWords > runs.length / 5;
}
