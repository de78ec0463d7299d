import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** All of an adapter's numbers, which follow a header of the length that the first eight bytes give. */
function weightsOf(folder: string): Float32Array {
  const file = readFileSync(join(folder, 'adapter_model.safetensors'));
  return new Float32Array(Uint8Array.from(file.subarray(8 + Number(file.readBigUInt64LE()))).buffer);
}

/** Of two adapters of one shape: the largest difference, the largest weight, and the difference as a share by norm. */
export function compareAdapters(first: string, second: string): Record<'difference' | 'largest' | 'share', number> {
  const [ones, others] = [weightsOf(first), weightsOf(second)];
  const differences = ones.map((weight, at) => weight - others[at]!);
  const largestOf = (values: Float32Array): number => values.reduce((most, one) => Math.max(most, Math.abs(one)), 0);
  const normOf = (values: Float32Array): number => Math.sqrt(values.reduce((total, one) => total + one ** 2, 0));
  return {
    difference: largestOf(differences),
    largest: largestOf(ones),
    share: normOf(differences) / normOf(ones),
  };
}
