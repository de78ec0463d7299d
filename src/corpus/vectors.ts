import { digest } from '../digest.js';
import { ModelError } from '../errors.js';
import { inBatches, type ModelWith } from '../models/model.js';
import type { Watcher } from '../progress.js';
import { dot } from '../stats/sums.js';
import type { Store } from '../store/store.js';
import type { StoredDocument } from './corpus.js';
import type { Passage } from './document.js';

/** A title and two or three sentences place a text well enough, and the cost of embedding grows with the length. */
const EMBEDDED_CHARACTERS = 320;

export function documentText({ title, passages }: StoredDocument): string {
  const opening = passages.slice(0, 8).map(({ text }) => text);
  return clip(`${title}. ${opening.join(' ')}`);
}

export function passageText({ titlePath, text }: Passage): string {
  return clip(`${titlePath.join('. ')}. ${text}`);
}

function clip(text: string): string {
  return text.length <= EMBEDDED_CHARACTERS ? text : text.slice(0, EMBEDDED_CHARACTERS).replace(/\s+\S{0,30}$/u, '');
}

/** The vector of a text that this embedder has embedded before. `embedder` is the model's fingerprint. */
export function storedVector(store: Store, embedder: string, text: string): Int8Array | undefined {
  const sql = 'SELECT vector FROM vectors WHERE key = ?';
  const row = store.get<{ vector: ArrayBuffer }>(sql, digest(embedder, text));
  return row && new Int8Array(row.vector);
}

/** Embeds each text once for all runs. Vectors are kept in int8, a quarter of the size, with their direction alone. */
export async function embedOnce(
  store: Store,
  embedder: ModelWith<'embed'>,
  texts: readonly string[],
  { signal, onEmbedded }: Watcher & { onEmbedded?(count: number): void },
): Promise<Int8Array[]> {
  const vectors = new Map(texts.map((text) => [text, storedVector(store, embedder.fingerprint, text)]));
  const missing = [...vectors.keys()].filter((text) => vectors.get(text) === undefined);
  await inBatches(missing, embedder.batchSize, async (batch) => {
    const embeddings = await embedder.embed(batch, { signal, cache: false });
    store.transaction(() => {
      embeddings.forEach(({ vector, error }, index) => {
        if (error !== undefined) throw new ModelError(`${embedder.name} could not embed a text: ${error}`);
        const small = quantise(vector);
        vectors.set(batch[index]!, small);
        const key = digest(embedder.fingerprint, batch[index]);
        store.run('INSERT OR IGNORE INTO vectors VALUES (?, ?)', key, Buffer.from(small.buffer));
      });
    });
    onEmbedded?.(batch.length);
    return batch;
  });
  return texts.map((text) => vectors.get(text)!);
}

export function quantise(vector: Float32Array): Int8Array {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), Number.MIN_VALUE);
  return new Int8Array(vector.map((value) => Math.round((127 * value) / largest)));
}

/** The same direction, at length 1. */
export function unit(vector: Int8Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return new Float32Array(vector).map((value) => value / length);
}
