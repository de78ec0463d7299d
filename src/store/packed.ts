import { bytesOf, decode } from './json.js';

const HEADER_BYTES = 4;

/**
 * JSON text or, for a value that holds Float32Arrays, bytes: the number of floats, the floats, and then JSON that
 * points into them. Floats are read back several times as fast this way as from base64.
 */
export function pack(value: unknown): string | Buffer {
  const arrays: Buffer[] = [];
  let count = 0;
  const json = JSON.stringify(value, (_key, item: unknown) => {
    // JSON would write null, and the log-probability of the impossible would be read as that of the certain.
    if (item === Number.NEGATIVE_INFINITY) return -Number.MAX_VALUE;
    if (!(item instanceof Float32Array)) return item;
    arrays.push(bytesOf(item));
    count += item.length;
    return { $floats: count };
  });
  if (arrays.length === 0) return json;
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32LE(count);
  return Buffer.concat([header, ...arrays, Buffer.from(json)]);
}

export function unpack<Value>(packed: string | ArrayBuffer): Value {
  if (typeof packed === 'string') return decode(packed);
  const floats = new Float32Array(packed, HEADER_BYTES, new DataView(packed).getUint32(0, true));
  let start = 0;
  const revive = (item: unknown): unknown => {
    if (typeof item !== 'object' || item === null) return item;
    if ('$floats' in item) {
      const array = floats.subarray(start, item.$floats as number);
      start += array.length;
      return array;
    }
    if (Array.isArray(item)) return item.map(revive);
    return Object.fromEntries(Object.entries(item).map(([key, member]) => [key, revive(member)]));
  };
  return revive(JSON.parse(Buffer.from(packed, HEADER_BYTES + floats.byteLength).toString())) as Value;
}
