import type { Corpus } from '../../corpus/corpus.js';
import type { Vectors } from '../../corpus/document-index.js';
import type { ImportedVectors } from '../../corpus/imported/space.js';
import { withCapability } from '../../models/model.js';
import { HIDDEN } from '../../models/secrets.js';
import { CUSTOM_PREFIX, type ModelSource, storedName } from '../../models/source.js';
import type { Run } from '../../runs/run.js';
import { Records } from '../../store/records.js';
import { type DiscoverSettings, embedderOf } from '../options.js';

/** Where a corpus's vectors come from. It has one of the two, or both. */
export interface VectorSource<Embedder = ModelSource> {
  embedder?: Embedder;
  imported?: ImportedVectors;
}

/** What `lacuna index` made of a corpus, with the embedder by its name. */
type Indexed = VectorSource<string>;

export function keepIndexed(run: Run, corpus: Corpus, indexed: Indexed): void {
  run.records<Indexed>('indexed').set(corpus.fingerprint, indexed);
}

/**
 * The vectors for a search: those of the latest `lacuna index` of this corpus, unless the settings name another
 * embedder. The run keeps to its first choice, whatever is indexed later.
 */
export function chooseVectors(corpus: Corpus, run: string, settings: DiscoverSettings): VectorSource {
  const chosen = new Records<Indexed>(corpus.store, run, 'territory');
  const { embedder, imported } = chosen.get('indexed') ?? latestIndexed(corpus) ?? {};
  chosen.set('indexed', { embedder, imported });
  if (settings.embedder !== undefined) {
    return { embedder: settings.embedder, imported: storedName(settings.embedder) === embedder ? imported : undefined };
  }
  const canOpen = embedder !== undefined && !embedder.startsWith(CUSTOM_PREFIX) && !embedder.includes(HIDDEN);
  if (canOpen) return { embedder, imported };
  return imported ? { imported } : { embedder: embedderOf(settings) };
}

export async function openVectors(run: Run, { embedder, imported }: VectorSource): Promise<Vectors> {
  if (embedder === undefined) return { imported: imported! };
  const model = withCapability(await run.model('embedder', embedder, 'embedding'), 'embed', 'the embedder');
  return imported ? { embedder: model, imported } : { embedder: model };
}

function latestIndexed({ store, fingerprint }: Corpus): Indexed | undefined {
  const sql = `SELECT run FROM runs CROSS JOIN records ON run = id AND records.kind = 'indexed' AND key = ?
               ORDER BY number DESC LIMIT 1`;
  const latest = store.get<{ run: string }>(sql, fingerprint);
  return latest && new Records<Indexed>(store, latest.run, 'indexed').get(fingerprint);
}
