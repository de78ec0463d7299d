import type { Corpus, StoredDocument } from '../../corpus/corpus.js';
import { chunk } from '../../lists.js';
import { memoise } from '../../memo.js';
import { breathe } from '../../progress.js';
import { plainWords } from './wording.js';

/** A larger corpus is not read through: only the documents that the run has touched are. */
const MOST_PASSAGES = 50_000;
const DOCUMENTS_PER_BREATH = 200;

/** The documents as they stand, which sources are matched with and conflicts are looked for in. */
export class Pages {
  private known?: Set<string>;

  /** `areWhole` is false where a suite's quotations stand in for its documents. */
  constructor(
    readonly corpus: Corpus,
    readonly areWhole: boolean,
  ) {}

  get ids(): Set<string> {
    this.known ??= new Set(this.corpus.ids([...Array(this.corpus.documentCount).keys()]));
    return this.known;
  }

  /** A suite's row may name a document that is not there. */
  has(id: string): boolean {
    return this.corpus.has(id);
  }

  get isReadThrough(): boolean {
    return this.corpus.passageCount <= MOST_PASSAGES;
  }

  /** A document's words, with those of its headings and its code. */
  readonly wordsOf = memoise((id: string): string[] => wordsOfDocument(this.corpus.document(id)), 2000);

  /** Every document or, in a large corpus, those with these ids. */
  async *read(touched: Iterable<string>, signal?: AbortSignal): AsyncGenerator<StoredDocument> {
    const { corpus } = this;
    const numbers = this.isReadThrough
      ? [...Array(corpus.documentCount).keys()]
      : [...new Set(touched)].filter((id) => this.has(id)).map((id) => corpus.document(id).number);
    for (const some of chunk(numbers, DOCUMENTS_PER_BREATH)) {
      await breathe(signal);
      yield* corpus.documents(some);
    }
  }
}

export function wordsOfDocument({ passages }: StoredDocument): string[] {
  return passages.flatMap(({ titlePath, text, structure }, at) => {
    const headings = titlePath.filter((heading, depth) => heading !== passages[at - 1]?.titlePath[depth]);
    return plainWords([...headings, text, ...(structure?.code ?? []).map((code) => code.text)].join('\n'));
  });
}
