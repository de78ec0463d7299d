import { digest } from '../digest.js';
import { ModelError } from '../errors.js';
import { inBatches, type ModelWith } from '../models/model.js';
import type { Watcher } from '../progress.js';
import { dot } from '../stats/sums.js';
import type { Store } from '../store/store.js';
import { keepVector, vectorUnder } from '../store/vectors.js';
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
  return vectorUnder(store, digest(embedder, text));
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
    await store.sharedTransaction(() => {
      embeddings.forEach(({ vector, error }, index) => {
        if (error !== undefined) return;
        const small = quantise(vector);
        vectors.set(batch[index]!, small);
        keepVector(store, digest(embedder.fingerprint, batch[index]), small);
      });
    });
    const failed = embeddings.find(({ error }) => error !== undefined);
    if (failed) throw new ModelError(`${embedder.name} could not embed a text: ${failed.error}`);
    onEmbedded?.(batch.length);
    return batch;
  });
  return texts.map((text) => vectors.get(text)!);
}

/** In plain loops, which are several times as fast as `map`: an import does this millions of times. */
export function quantise(vector: ArrayLike<number>): Int8Array {
  const small = new Int8Array(vector.length);
  let largest = Number.MIN_VALUE;
  for (let at = 0; at < small.length; at++) largest = Math.max(largest, Math.abs(vector[at]!));
  for (let at = 0; at < small.length; at++) small[at] = Math.round((127 * vector[at]!) / largest);
  return small;
}

/** The same direction, at length 1. */
export function unit(vector: Int8Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return new Float32Array(vector).map((value) => value / length);
}
