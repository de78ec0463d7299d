// The machine's own rate of matrix products, which no engine can pass.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ENGINE_FOLDER, ensurePython } from '../../src/models/engine/environment.js';
import { engineVariables } from '../../src/models/engine/process.js';
import { percent } from '../../src/print/format.js';
import { SMALL_MODEL } from '../../test/support/cli.js';

/** The small model, as a request to the engine names it. */
export const FLOAT = {
  handle: 0,
  name: SMALL_MODEL.slice(3),
  use: 'language',
  dtype: 'float32',
  device: 'cpu',
  trustRemoteCode: false,
};

/** Runs the requests in an engine of their own, which counts its operations. */
export async function shareOfProductRate(
  operation: string,
  model: object,
  requests: unknown[],
  folder: string,
): Promise<string> {
  const [input, output] = [join(folder, 'request.json'), join(folder, 'rates.json')];
  writeFileSync(input, JSON.stringify({ operation, model, arguments: { requests } }));
  const options = { cwd: ENGINE_FOLDER, env: engineVariables(), maxBuffer: 2 ** 26, stdio: 'pipe' } as const;
  execFileSync(await ensurePython({}), ['-m', 'tests.product_rate', input, output], options);
  const { own, best }: { own: number; best: number } = JSON.parse(readFileSync(output, 'utf8'));
  return `${percent(own / best)} of the machine's ${Math.round(best / 1e9)} GFLOPS`;
}
