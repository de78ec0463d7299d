import { digest } from '../digest.js';
import { lexicalEmbedder } from '../models/lexical.js';
import { type ModelWith, withCapability } from '../models/model.js';
import type { Watcher } from '../progress.js';
import { dot } from '../stats/sums.js';
import type { Corpus } from './corpus.js';
import type { Library, Passage } from './document.js';
import { type ImportedVectors, importedSpace } from './imported/space.js';
import { buildIndex } from './index/build.js';
import { type Neighbours, openNeighbours } from './index/neighbours.js';
import { embeddedSpace, type Space } from './index/space.js';
import { embedOnce, passageText, unit } from './vectors.js';

const REMEMBERED_DOCUMENTS = 10_000;

/** The documents' vectors are imported or, failing that, made by the embedder. */
export type Vectors =
  { embedder: ModelWith<'embed'>; imported?: undefined } | { embedder?: ModelWith<'embed'>; imported: ImportedVectors };

export async function spaceOf(corpus: Corpus, { embedder, imported }: Vectors, watcher: Watcher): Promise<Space> {
  return imported ? importedSpace(corpus, imported) : embeddedSpace(corpus, embedder, watcher);
}

/** Finds documents and passages by meaning. */
export class DocumentIndex {
  /** Whether what `embed` gives compares with the documents' vectors. Imported ones without their model do not. */
  readonly placesText: boolean;
  private readonly embedder: ModelWith<'embed'>;
  /** The writer looks up a document's neighbours, and then the search does. */
  private readonly related = new Map<string, string[]>();

  private constructor(
    readonly corpus: Corpus,
    /** Changes whenever a search could give other documents. */
    readonly fingerprint: string,
    private readonly space: Space,
    /** The numbers of the nearest documents, nearest first. */
    readonly nearestDocuments: Neighbours,
    embedder: ModelWith<'embed'> | undefined,
    private readonly watcher: Watcher,
  ) {
    this.placesText = embedder !== undefined;
    this.embedder = embedder ?? withCapability(lexicalEmbedder, 'embed', 'the embedder');
  }

  /** Maps the corpus's index into memory, after building it if this is the first time. */
  static async open(corpus: Corpus, vectors: Vectors, watcher: Watcher): Promise<DocumentIndex> {
    const space = await spaceOf(corpus, vectors, watcher);
    const built = await buildIndex(corpus, space, watcher);
    const fingerprint = digest(built.segments.map(({ name }) => name).sort());
    const neighbours = openNeighbours(built, space.dimensions);
    return new DocumentIndex(corpus, fingerprint, space, neighbours, vectors.embedder, watcher);
  }

  documentVector(document: number | string): Int8Array {
    return this.space.vectorOf(document);
  }

  /** Texts are embedded when first needed. */
  embed(texts: readonly string[]): Promise<Int8Array[]> {
    return embedOnce(this.corpus.store, this.embedder, texts, this.watcher);
  }

  embedQueries(queries: readonly string[]): Promise<Int8Array[]> {
    return this.embed(queries.map((query) => (this.embedder.queryPrompt ?? '') + query));
  }

  /** The ids of the documents nearest to this one. */
  relatedDocuments(document: string, count: number): string[] {
    const known = this.related.get(document);
    if (known && known.length >= count) return known.slice(0, count);
    const related = this.corpus
      .ids(this.nearestDocuments(this.documentVector(document), count + 1))
      .filter((id) => id !== document)
      .slice(0, count);
    if (this.related.size >= REMEMBERED_DOCUMENTS) this.related.clear();
    this.related.set(document, related);
    return [...related];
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
      passagesOf: (document) => corpus.passagesOf(document),
      relatedDocuments: (document, count) => this.relatedDocuments(document, count),
      spread: (count) => corpus.spread(count),
    };
  }
}
