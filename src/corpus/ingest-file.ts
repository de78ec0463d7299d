import { stat } from 'node:fs/promises';
import { digest } from '../digest.js';
import type { ListedFile } from '../files/list.js';
import { explain } from '../files/source.js';
import { breathe, type Watcher } from '../progress.js';
import type { Store } from '../store/store.js';
import type { Skipped, SourceDocument } from './document.js';
import type { CorpusSettings } from './read-options.js';
import { READERS_VERSION, readDocuments } from './readers/read-file.js';

export interface FileSummary {
  name: string;
  /** Of what was read, so a file that is only saved again keeps it. */
  digest: string;
  documents: number;
  passages: number;
  skipped: Skipped[];
}

export type IngestedFile = FileSummary & { id: number };

const BATCH_CHARACTERS = 2_000_000;

export function passageKey(text: string): string {
  return digest(text).slice(0, 20);
}

/**
 * Streams a file into the store, unless it is there and unchanged. Documents are kept by their content and every write
 * can be repeated, so that a changed file adds only what changed, and two processes may read one file at once.
 */
export async function ingestFile(
  store: Store,
  file: ListedFile,
  { textField, titleField, idField }: CorpusSettings,
  { signal, onDocuments }: Watcher & { onDocuments(count: number): void },
): Promise<IngestedFile> {
  const fields = { textField, titleField, idField };
  const stamp = digest(file.path, file.name, await stateOf(file.path), fields, READERS_VERSION);
  store.run('INSERT OR IGNORE INTO files (stamp) VALUES (?)', stamp);
  const row = store.get<{ id: number; summary: string | null }>(
    'SELECT id, summary FROM files WHERE stamp = ?',
    stamp,
  )!;
  if (row.summary !== null) return { ...JSON.parse(row.summary), id: row.id };

  const summary: FileSummary = { name: file.name, digest: '', documents: 0, passages: 0, skipped: [] };
  const onSkipped = (skipped: Skipped): void => void summary.skipped.push(skipped);
  for await (const batch of batches(readDocuments(file.path, { ...fields, name: file.name, onSkipped }))) {
    store.transaction(() => {
      for (const document of batch) {
        const saved = saveDocument(store, document);
        const sql = 'INSERT OR IGNORE INTO file_documents VALUES (?, ?, ?, ?)';
        store.run(sql, row.id, summary.documents++, document.id, saved.id);
        summary.passages += document.sections.length;
        summary.digest = digest(summary.digest, document.id, saved.digest);
      }
    });
    onDocuments(batch.length);
    await breathe(signal);
  }
  store.run('UPDATE files SET summary = ? WHERE id = ?', JSON.stringify(summary), row.id);
  return { ...summary, id: row.id };
}

async function stateOf(path: string): Promise<string> {
  try {
    const status = await stat(path, { bigint: true });
    // A pipe never gives the same thing twice.
    return status.isFile() ? `${status.size} ${status.mtimeNs} ${status.ctimeNs}` : `${process.pid} ${Date.now()}`;
  } catch (error) {
    throw explain(path, error);
  }
}

async function* batches(documents: AsyncIterable<SourceDocument>): AsyncGenerator<SourceDocument[]> {
  let [batch, characters]: [SourceDocument[], number] = [[], 0];
  for await (const document of documents) {
    batch.push(document);
    for (const { text } of document.sections) characters += text.length;
    if (characters < BATCH_CHARACTERS) continue;
    yield batch;
    [batch, characters] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

function saveDocument(store: Store, { title, sections }: SourceDocument): { id: number; digest: string } {
  const content = JSON.stringify({ title, sections });
  const key = digest(content);
  const known = store.get<{ id: number }>('SELECT id FROM documents WHERE digest = ?', key);
  if (known) return { id: known.id, digest: key };
  const sql = 'INSERT INTO documents (digest, passages, content) VALUES (?, ?, ?)';
  const id = store.run(sql, key, sections.length, content);
  const keys = JSON.stringify(sections.map(({ text }) => passageKey(text)));
  store.run('INSERT INTO passages SELECT value, ?, key FROM json_each(?)', id, keys);
  return { id, digest: key };
}
