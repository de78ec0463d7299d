import { lastWhere } from '../lists.js';
import { Random } from '../stats/random.js';
import { sum } from '../stats/sums.js';
import { type CorpusFile, CorpusTable, type Member, type PassageAt } from '../store/corpora.js';
import type { Store } from '../store/store.js';
import type { Passage, SourceDocument } from './document.js';
import { passageKey } from './ingest-file.js';

export interface StoredDocument {
  /** Counts from 0 through the corpus, file by file. */
  number: number;
  id: string;
  title: string;
  passages: Passage[];
}

const REMEMBERED_DOCUMENTS = 5000;
const REMEMBERED_PASSAGES = 50_000;

/** A corpus as it was when it was read. It never changes, and only what is asked for leaves the store. */
export class Corpus {
  readonly files: readonly CorpusFile[];
  readonly documentCount: number;
  readonly passageCount: number;
  private readonly table: CorpusTable;
  private readonly recent = new Map<number | string, StoredDocument>();
  private readonly firsts = new Map<string, PassageAt | undefined>();
  /** The number of each file's first document. */
  private readonly starts = [0];

  constructor(
    readonly store: Store,
    readonly fingerprint: string,
  ) {
    this.table = new CorpusTable(store, fingerprint);
    this.files = this.table.files;
    for (const { documents } of this.files) this.starts.push(this.starts.at(-1)! + documents);
    this.documentCount = this.starts.at(-1)!;
    this.passageCount = sum(this.files.map((file) => file.passages));
  }

  /** A document by its number or its id. */
  document(which: number | string): StoredDocument {
    const known = this.recent.get(which);
    if (known) return known;
    const document = fromRow(this.table.member(which));
    if (this.recent.size >= 2 * REMEMBERED_DOCUMENTS) this.recent.clear();
    this.recent.set(document.number, document).set(document.id, document);
    return document;
  }

  has(id: string): boolean {
    return this.recent.has(id) || this.table.hasName(id);
  }

  /** Every passage of a document, in order. */
  passagesOf(document: string): Passage[] {
    return this.document(document).passages;
  }

  /** The documents with these numbers, for a pass over many that is not to be remembered. */
  documents(numbers: readonly number[]): StoredDocument[] {
    return this.table.members(numbers).map(fromRow);
  }

  /** The ids of the documents with these numbers. */
  ids(numbers: readonly number[]): string[] {
    return this.table.names(numbers);
  }

  /** The digests of the documents' content, in order from the given number. */
  digests(start: number, count: number): string[] {
    return this.table.digests(start, count);
  }

  /** The first passage with this key. */
  passage(key: string): Passage | undefined {
    // Boilerplate has thousands of copies, and the store visits each.
    const first = this.firsts.get(key) ?? this.table.firstWithKey(key);
    if (this.firsts.size >= REMEMBERED_PASSAGES) this.firsts.clear();
    this.firsts.set(key, first);
    return first && this.document(first.number).passages[first.position];
  }

  /** Whether the same text stands earlier in the corpus. */
  isRepeat(passage: Passage): boolean {
    const first = this.passage(passage.key)!;
    return first.document !== passage.document || first.position !== passage.position;
  }

  /** Every distinct passage, in uniformly random order. */
  *shuffled(random: Random): Generator<Passage, void> {
    for (const index of random.permutation(this.passageCount)) {
      const { number, position } = this.table.numbered(index);
      const passage = this.document(number).passages[position]!;
      if (!this.isRepeat(passage)) yield passage;
    }
  }

  /** Up to `count` passages, in whole documents that are drawn from all over the corpus. Always the same ones. */
  *spread(count: number): Generator<Passage, void> {
    let left = count;
    // One long document must not use up the whole count.
    const most = Math.max(Math.ceil(count / this.documentCount), count >= this.passageCount ? count : count / 50);
    for (const number of new Random('spread').permutation(this.documentCount)) {
      const passages = this.document(number).passages.slice(0, Math.min(left, Math.ceil(most)));
      yield* passages;
      left -= passages.length;
      if (left <= 0) return;
    }
  }

  /** The place in `files` of the file that a document came from. */
  fileOf(document: string): number {
    const { number } = this.document(document);
    return lastWhere(this.files.length, (place) => this.starts[place]! <= number);
  }
}

function fromRow({ number, name, content }: Member): StoredDocument {
  const { title, sections }: SourceDocument = JSON.parse(content);
  const passages = sections.map(({ headings, ...section }, position) => ({
    key: passageKey(section.text),
    document: name,
    titlePath: [title, ...headings],
    position,
    ...section,
  }));
  return { number, id: name, title, passages };
}
