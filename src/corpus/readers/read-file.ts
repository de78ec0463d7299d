import { readText } from '../../files/text.js';
import type { Skipped, SourceDocument } from '../document.js';
import { type Outline, withTitle } from './outline.js';
import { parsePlainText } from './plain-text.js';
import { readRowDocuments } from './rows.js';
import { toSections } from './sections.js';

/** Raise it when a reader gives other text for the same file, so that stored corpora are read again. */
export const READERS_VERSION = 1;

export interface ReadOptions {
  /** The file's path from the folder that the user named: the id of a one-document file, and the stem of row ids. */
  name: string;
  textField?: string;
  titleField?: string;
  idField?: string;
  /** Hears of the parts that are left out, such as a PDF page without text. */
  onSkipped(skipped: Skipped): void;
}

/** Whether a file in a folder is worth opening, by its name. */
export function isReadable(path: string): boolean {
  return /\.(md|markdown|txt|jsonl|json|csv|tsv)$/i.test(path);
}

/** The documents in a file, as they are read. What cannot be read is an InputError that names the file and the place. */
export async function* readDocuments(path: string, options: ReadOptions): AsyncGenerator<SourceDocument> {
  for await (const { id, title, blocks } of readOutlines(path, options)) {
    const sections = toSections(blocks);
    if (sections.length > 0) yield { id: id ?? options.name, title: title ?? options.name, sections };
  }
}

async function* readOutlines(path: string, options: ReadOptions): AsyncGenerator<Outline> {
  if (/\.(md|markdown)$/i.test(path)) yield (await import('./markdown.js')).parseMarkdown(await readText(path), path);
  else if (/\.txt$/i.test(path)) yield withTitle(parsePlainText(await readText(path), { verbatim: false }));
  else yield* readRowDocuments(path, options);
}
