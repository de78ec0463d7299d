import type { Readable } from 'node:stream';
import { floatsOf } from '../../store/json.js';

const HEADER_BYTES = 8;

/** Reads the engine's frames, which `engine/protocol.py` describes. Tensors arrive as Float32Arrays. */
export function readFrames(stream: Readable, onFrame: (frame: unknown) => void): void {
  let chunks: Buffer[] = [];
  let [held, needed] = [0, HEADER_BYTES];
  stream.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    held += chunk.length;
    while (held >= needed) {
      const bytes = Buffer.concat(chunks);
      const payloadStart = HEADER_BYTES + bytes.readUInt32LE(0);
      const end = payloadStart + bytes.readUInt32LE(4);
      if (held < end) {
        [chunks, needed] = [[bytes], end];
        return;
      }
      [chunks, held, needed] = [[bytes.subarray(end)], held - end, HEADER_BYTES];
      onFrame(parseFrame(bytes.toString('utf8', HEADER_BYTES, payloadStart), bytes.subarray(payloadStart, end)));
    }
  });
}

function parseFrame(json: string, payload: Buffer): unknown {
  return JSON.parse(json, (_key, value) => (value?.$bytes ? floatsOf(payload.subarray(...value.$bytes)) : value));
}
