import type { Library, Passage } from '../../corpus/document.js';
import { parseSentence, type Sentence, splitSentences } from '../../english/sentences.js';
import { yearsIn } from '../../english/words.js';
import { lazy, memoise } from '../../memo.js';
import { resolveSentences } from './resolve.js';
import { type Topic, topicOf } from './topic.js';

/** A sentence with its references resolved. It is parsed only if that is needed. */
export interface Line {
  text: string;
  parse(): Sentence;
}

/** The opening of a document on a related topic. */
export interface Neighbour {
  text: string;
  passages: number;
  years(): number[];
}

/** A document as the writer sees it from one of its passages. */
export interface Article {
  topic: Topic;
  /** The passages around the one at hand: all of them, unless the document is a book. */
  passages: Passage[];
  text: string;
  lowerCaseText: string;
  related(): string[];
  /** The nearest of those, nearest first. */
  neighbours(): Neighbour[];
  linesOf(passage: Passage): Line[];
}

const RELATED_DOCUMENTS = 30;
const NEIGHBOURS = 10;
const NEIGHBOUR_PASSAGES = 15;
const MAX_CACHED_NEIGHBOURS = 4000;
const MAX_CACHED_DOCUMENTS = 500;
const PASSAGES_PER_PART = 80;
const MAX_SENTENCE_LENGTH = 600;

export function articleReader(library: Library): (passage: Passage) => Article {
  const readNeighbour = memoise((document: string) => neighbourOf(library.passagesOf(document)), MAX_CACHED_NEIGHBOURS);
  const readDocument = memoise((document: string) => {
    const passages = library.passagesOf(document);
    const topic = topicOf(passages);
    const related = lazy(() => library.relatedDocuments(document, RELATED_DOCUMENTS));
    const neighbours = (): Neighbour[] => related().slice(0, NEIGHBOURS).map(readNeighbour);
    return memoise((part: number): Article => {
      const near = passages.filter(({ position }) => Math.floor(position / PASSAGES_PER_PART) === part);
      const text = near.map((passage) => passage.text).join('\n');
      const lines = memoise((passage: string) => readLines(passage, topic, text));
      const linesOf = (passage: Passage): Line[] => lines(passage.text);
      return { topic, passages: near, text, lowerCaseText: text.toLowerCase(), related, neighbours, linesOf };
    }, 20);
  }, MAX_CACHED_DOCUMENTS);
  return ({ document, position }) => readDocument(document)(Math.floor(position / PASSAGES_PER_PART));
}

function neighbourOf(passages: readonly Passage[]): Neighbour {
  const opening = passages.slice(0, NEIGHBOUR_PASSAGES);
  const text = opening.map((passage) => passage.text).join('\n');
  return { text, passages: opening.length, years: lazy(() => yearsIn(text)) };
}

function readLines(passage: string, topic: Topic, documentText: string): Line[] {
  const quotations = splitSentences(passage).map((quotation) => quotation.slice(0, MAX_SENTENCE_LENGTH));
  return resolveSentences(quotations, topic, documentText).map((text, at) => ({
    text,
    parse: lazy(() => parseSentence(text, quotations[at]!)),
  }));
}
