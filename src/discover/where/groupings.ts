import type { Corpus } from '../../corpus/corpus.js';
import { documentOf, passageOf } from '../../record/fact.js';
import type { Probe } from '../../record/probe.js';
import { folderDepth, folderOf, type Sized } from './folders.js';
import type { Themes } from './themes.js';

/** A passage, or one fact of it. */
export interface Spot {
  document: string;
  passage: string;
  fact?: string;
}

/** One way to divide a corpus into parts. */
export interface Grouping {
  by: 'folder' | 'theme' | 'document' | 'field';
  /** A field's name. */
  field?: string;
  /** How many levels of folders a name has at most. */
  depth?: number;
  /** How many parts it has. */
  count: number;
  /** Their names. Documents are not listed. */
  names: string[];
  /** A list in a field puts a spot in several parts. */
  of(spot: Spot): string[];
  /** For folders: a document's path. */
  pathOf?(document: string): string;
}

export function spotOf({ fact }: Probe): Spot {
  return { document: documentOf(fact)!, passage: passageOf(fact)!, fact: fact.id };
}

/** Names a part among those of all groupings. */
export function partKey({ by, field }: Pick<Grouping, 'by' | 'field'>, name: string): string {
  return JSON.stringify([by, field ?? '', name]);
}

export function splitKey(key: string): [by: Grouping['by'], field: string, name: string] {
  return JSON.parse(key);
}

export function partsOf(groupings: readonly Grouping[], spot: Spot): string[] {
  return groupings.flatMap((grouping) => grouping.of(spot).map((name) => partKey(grouping, name)));
}

/** `pathOf` gives a document's path among `files`. */
function byFolder(files: readonly Sized[], pathOf: (document: string) => string): Grouping {
  const depth = folderDepth(files);
  const names = [...new Set(files.map(({ name }) => folderOf(name, depth)))];
  const of = ({ document }: Spot): string[] => [folderOf(pathOf(document), depth)];
  return { by: 'folder', depth, count: names.length, names, of, pathOf };
}

export function byFolderOfFiles(corpus: Corpus, files: readonly Sized[] = corpus.files): Grouping {
  return byFolder(files, (document) => files[corpus.fileOf(document)]!.name);
}

/** For the corpus that stands for a suite, whose documents are its sources. */
export function byFolderOfSources(corpus: Corpus): Grouping {
  const documents = corpus.documents([...Array(corpus.documentCount).keys()]);
  return byFolder(
    documents.map(({ id, passages }) => ({ name: id, passages: passages.length })),
    (document) => document,
  );
}

export function byTheme({ unit, names, of }: Themes): Grouping {
  return { by: 'theme', count: names.length, names, of: (spot) => [of(spot[unit])] };
}

export function byDocument({ documentCount }: Corpus): Grouping {
  return { by: 'document', count: documentCount, names: [], of: ({ document }) => [document] };
}
