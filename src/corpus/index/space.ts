import type { ModelWith } from '../../models/model.js';
import type { Watcher } from '../../progress.js';
import type { Corpus } from '../corpus.js';
import { documentText, embedOnce, storedVector } from '../vectors.js';

/** Where the vectors of a corpus's documents come from. Documents are given by their numbers. */
export interface Space {
  /** Changes with any of the vectors, for one corpus. */
  readonly fingerprint: string;
  /** Within a family, an identity stands for one vector, whatever the corpus. */
  readonly family: string;
  readonly dimensions: number;
  /** What progress calls the work of `vectors`. */
  readonly phase: string;
  identities(start: number, count: number): number[];
  vectors(documents: readonly number[], watcher: Watcher & { onEmbedded(count: number): void }): Promise<Int8Array[]>;
  /** For a document that has been indexed. */
  vectorOf(document: number | string): Int8Array;
}

/** The 52 bits of a hexadecimal digest that a number holds exactly. */
export function identityOf(hexadecimal: string): number {
  return Number.parseInt(hexadecimal.slice(0, 13), 16);
}

export async function embeddedSpace(corpus: Corpus, embedder: ModelWith<'embed'>, watcher: Watcher): Promise<Space> {
  const { store } = corpus;
  const [first] = await embedOnce(store, embedder, [documentText(corpus.document(0))], watcher);
  return {
    fingerprint: embedder.fingerprint,
    family: embedder.fingerprint,
    dimensions: first!.length,
    phase: 'Embedding documents',
    identities: (start, count) => corpus.digests(start, count).map(identityOf),
    vectors: (documents, options) => embedOnce(store, embedder, corpus.documents(documents).map(documentText), options),
    vectorOf: (document) => storedVector(store, embedder.fingerprint, documentText(corpus.document(document)))!,
  };
}
