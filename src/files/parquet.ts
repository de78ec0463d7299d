import { readWhole } from './bytes.js';
import type { Fields } from './fields.js';
import { explain, type Source } from './source.js';

/** The rows of a Parquet file. */
export async function* readParquet(source: Source): AsyncGenerator<Fields> {
  const { parquetReadObjects } = await import('hyparquet');
  const { compressors } = await import('hyparquet-compressors');
  try {
    yield* await parquetReadObjects({ file: new Uint8Array(await readWhole(source)).buffer, compressors });
  } catch (error) {
    throw explain(source, error);
  }
}
