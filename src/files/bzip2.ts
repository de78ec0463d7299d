import { createRequire } from 'node:module';

type Bits = { bytesRead: number };

/** The decoder inside unbzip2-stream. Its stream cannot hold back, and spends eight bytes on each unpacked byte. */
interface Decoder {
  /** Reads the start of a stream, and gives its block size in units of 100 kB. */
  header(bits: Bits): number;
  /** Unpacks one block. Gives the running checksum, or null at the end of a stream. */
  decompress(bits: Bits, put: (byte: number) => void, work: Int32Array, size: number, checksum: number): number | null;
}

/** More than any packed block takes, so that the decoder never runs out of input within one. */
const LARGEST_BLOCK = 1_000_000;
const CHUNK = 65_536;

/** Unpacks bzip2 block by block, also several streams in a row, as Wikipedia's dumps have. */
export async function* bunzip(packed: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const require = createRequire(import.meta.url);
  const decoder: Decoder = require('unbzip2-stream/lib/bzip2');
  const bitsOf: (next: () => Uint8Array | undefined) => Bits = require('unbzip2-stream/lib/bit_iterator');
  const waiting: Uint8Array[] = [];
  const work = new Int32Array(900_000);
  let bits: Bits | undefined;
  let stream: { blockSize: number; checksum: number } | undefined;
  let received = 0;

  function unpackBlock(from: Bits): Uint8Array[] {
    stream ??= { blockSize: 100_000 * decoder.header(from), checksum: 0 };
    const chunks: Uint8Array[] = [];
    let chunk = new Uint8Array(CHUNK);
    let length = 0;
    const put = (byte: number): void => {
      chunk[length++] = byte;
      if (length < CHUNK) return;
      chunks.push(chunk);
      [chunk, length] = [new Uint8Array(CHUNK), 0];
    };
    const checksum = decoder.decompress(from, put, work, stream.blockSize, stream.checksum);
    stream = checksum === null ? undefined : { ...stream, checksum };
    return [...chunks, chunk.subarray(0, length)];
  }

  const next = (): Uint8Array => {
    if (waiting.length === 0) throw new Error('unexpected end of file');
    return waiting.shift()!;
  };
  for await (const chunk of packed) {
    waiting.push(chunk);
    received += chunk.length;
    bits ??= bitsOf(next);
    while (received - bits.bytesRead > LARGEST_BLOCK) yield* unpackBlock(bits);
  }
  while (bits && (stream || received > bits.bytesRead)) yield* unpackBlock(bits);
}
