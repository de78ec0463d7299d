/** A paragraph-sized piece of a document, as a reader gives it: plain text with no markup. */
export interface Section {
  /** The headings above it, outermost first, without the document's title. */
  headings: string[];
  text: string;
}

/** What a reader makes of one article, page or file. */
export interface SourceDocument {
  /** Unique in its file: the row's own id where it has one, and otherwise the file's name with the row's number. */
  id: string;
  title: string;
  sections: Section[];
}

/** A file, or a part of one, that was left out. */
export interface Skipped {
  path: string;
  reason: string;
}

/** A section in its place in a corpus. */
export interface Passage {
  /** A digest of the text: the same paragraph in two files is one passage. */
  key: string;
  /** The id of its document. */
  document: string;
  /** The document's title, then the headings. */
  titlePath: string[];
  /** Counts from 0 within the document. */
  position: number;
  text: string;
}

/** What a writer may read of a corpus, beside the passage at hand. */
export interface Library {
  /** Changes with the corpus's content. */
  readonly fingerprint: string;
  readonly passageCount: number;
  /** Every passage of a document, in order. */
  passagesOf(document: string): Passage[];
  /** The ids of the nearest other documents by meaning, nearest first. */
  relatedDocuments(document: string, count: number): string[];
  /** Up to `count` passages spread over the corpus. Always the same ones, whatever the run's seed. */
  spread(count: number): Iterable<Passage>;
}
