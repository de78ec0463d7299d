// The machine's own rate of matrix products, which no engine can pass.
import { percent } from '../../src/print/format.js';
import { SMALL_MODEL } from '../../test/support/cli.js';
import { askEngineModule } from '../../test/support/engine-module.js';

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
  const request = { operation, model, arguments: { requests } };
  const { own, best } = await askEngineModule<{ own: number; best: number }>('tests.product_rate', request, folder);
  return `${percent(own / best)} of the machine's ${Math.round(best / 1e9)} GFLOPS`;
}
