import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Index } from 'usearch';
import { digest } from '../digest.js';
import { LacunaError, messageOf } from '../errors.js';
import type { ModelWith } from '../models/model.js';
import { breathe, type Watcher } from '../progress.js';
import { dot } from '../stats/sums.js';
import type { Corpus } from './corpus.js';
import type { Library, Passage } from './document.js';
import { documentText, embedOnce, passageText, storedVector, unit } from './vectors.js';

/** Part of the file's name. An index of another version is not opened: it is built again from the stored vectors. */
const INDEX_VERSION = 1;
const PAGE = 2048;
const GRAPH = { connectivity: 16, expansion_add: 96, expansion_search: 192, multi: false };

/** Finds documents and passages by meaning. */
export class DocumentIndex {
  private constructor(
    readonly corpus: Corpus,
    private readonly embedder: ModelWith<'embed'>,
    private readonly index: Index,
    private readonly watcher: Watcher,
  ) {}

  /** Maps the corpus's index into memory, after building it if this is the first time. */
  static async open(corpus: Corpus, embedder: ModelWith<'embed'>, watcher: Watcher): Promise<DocumentIndex> {
    const name = `${digest(corpus.fingerprint, embedder.fingerprint)}.v${INDEX_VERSION}.usearch`;
    const path = join(corpus.store.home, 'indexes', name);
    const [first] = await embedOnce(corpus.store, embedder, [documentText(corpus.document(0))], watcher);
    const index = await emptyIndex(first!.length);
    if (!existsSync(path)) save(await build(corpus, embedder, await emptyIndex(first!.length), watcher), path);
    try {
      index.view(path);
    } catch {
      throw new LacunaError(`The index ${path} is damaged. Delete it, and it is built again.`);
    }
    return new DocumentIndex(corpus, embedder, index, watcher);
  }

  documentVector(document: number | string): Int8Array {
    return storedVector(this.corpus.store, this.embedder.fingerprint, documentText(this.corpus.document(document)))!;
  }

  /** Texts are embedded when first needed. */
  embed(texts: readonly string[]): Promise<Int8Array[]> {
    return embedOnce(this.corpus.store, this.embedder, texts, this.watcher);
  }

  /** The numbers of the nearest documents, nearest first. */
  nearestDocuments(query: Int8Array, count: number): number[] {
    const { keys } = this.index.search(query, Math.min(count, this.corpus.documentCount), 1);
    return Array.from(keys, Number);
  }

  /** The ids of the documents nearest to this one. */
  relatedDocuments(document: string, count: number): string[] {
    return this.nearestDocuments(this.documentVector(document), count + 1)
      .map((number) => this.corpus.document(number).id)
      .filter((id) => id !== document)
      .slice(0, count);
  }

  /** The nearest of the given passages, nearest first. */
  async nearestPassages(query: Int8Array, passages: readonly Passage[], count: number): Promise<Passage[]> {
    const vectors = await this.embed(passages.map(passageText));
    return passages
      .map((passage, index) => ({ passage, similarity: dot(query, unit(vectors[index]!)) }))
      .sort((a, b) => b.similarity - a.similarity)
      .slice(0, count)
      .map(({ passage }) => passage);
  }

  /** The corpus as a writer sees it. */
  library(): Library {
    const { corpus } = this;
    return {
      fingerprint: corpus.fingerprint,
      passageCount: corpus.passageCount,
      passagesOf: (document) => corpus.document(document).passages,
      relatedDocuments: (document, count) => this.relatedDocuments(document, count),
      spread: (count) => corpus.spread(count),
    };
  }
}

async function emptyIndex(dimensions: number): Promise<Index> {
  const { Index, MetricKind, ScalarKind } = await import('usearch');
  return new Index({ dimensions, metric: MetricKind.Cos, quantization: ScalarKind.I8, ...GRAPH });
}

async function build(corpus: Corpus, embedder: ModelWith<'embed'>, index: Index, watcher: Watcher): Promise<Index> {
  const { signal, onProgress } = watcher;
  const total = corpus.documentCount;
  for (let start = 0; start < total; start += PAGE) {
    let done = start;
    const onEmbedded = (count: number): void => {
      done += count;
      onProgress?.({ phase: 'Embedding documents', done, total });
    };
    onEmbedded(0);
    const documents = corpus.documents(start, PAGE);
    const vectors = await embedOnce(corpus.store, embedder, documents.map(documentText), { signal, onEmbedded });
    const matrix = new Int8Array(vectors.length * index.dimensions());
    for (const [row, vector] of vectors.entries()) matrix.set(vector, row * vector.length);
    const keys = BigUint64Array.from(documents, ({ number }) => BigInt(number));
    // One thread, since several would link the graph differently each time.
    index.add(keys, matrix, 1);
    await breathe(signal);
  }
  return index;
}

function save(index: Index, path: string): void {
  const temporary = `${path}.${process.pid}.partial`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    index.save(temporary);
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw new LacunaError(`Cannot write the index ${path}: ${messageOf(error)}. Check the disk's free space.`);
  }
}
