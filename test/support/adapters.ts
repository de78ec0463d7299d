import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** All of an adapter's numbers, which follow a header of the length that the first eight bytes give. */
function weightsOf(folder: string): Float32Array {
  const file = readFileSync(join(folder, 'adapter_model.safetensors'));
  return new Float32Array(Uint8Array.from(file.subarray(8 + Number(file.readBigUInt64LE()))).buffer);
}

/** Between the weights of two adapters of one shape, beside the first one's largest weight. */
export function largestDifference(first: string, second: string): { difference: number; largest: number } {
  const [ones, others] = [weightsOf(first), weightsOf(second)];
  return {
    difference: ones.reduce((most, weight, at) => Math.max(most, Math.abs(weight - others[at]!)), 0),
    largest: ones.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0),
  };
}
