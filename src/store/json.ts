const FLOATS = '$float32';

/** JSON in which a Float32Array is kept exactly, as little-endian base64. */
export function encode(value: unknown): string {
  return JSON.stringify(value, (_key, item: unknown) =>
    item instanceof Float32Array ? { [FLOATS]: bytesOf(item).toString('base64') } : item,
  );
}

export function decode<Value>(text: string): Value {
  if (!text.includes(FLOATS)) return JSON.parse(text);
  return JSON.parse(text, (_key, item) =>
    typeof item?.[FLOATS] === 'string' ? floatsOf(Buffer.from(item[FLOATS], 'base64')) : item,
  );
}

export function bytesOf(floats: Float32Array): Buffer {
  return Buffer.from(floats.buffer, floats.byteOffset, floats.byteLength);
}

/** Copies, since the bytes need not be aligned. */
export function floatsOf(bytes: Uint8Array | ArrayBuffer): Float32Array {
  return new Float32Array(new Uint8Array(bytes).slice().buffer);
}
