import { digest } from '../digest.js';
import { InputError } from '../errors.js';
import { listFiles } from '../files/list.js';
import type { Watcher } from '../progress.js';
import type { Store } from '../store/store.js';
import { Corpus, type CorpusFile } from './corpus.js';
import type { Skipped } from './document.js';
import { type IngestedFile, ingestFile } from './ingest-file.js';
import type { CorpusSettings } from './read-options.js';
import { isReadable } from './readers/read-file.js';

export interface Ingested {
  corpus: Corpus;
  /** The digest of each file that was read, by its path. */
  digests: Map<string, string>;
  skipped: Skipped[];
}

interface Member {
  name: string;
  document: number;
  passages: number;
}

const PAGE = 10_000;

/** Brings files and folders into the store. A file in a folder that cannot be read is skipped; a named one is not. */
export async function ingest(store: Store, settings: CorpusSettings, watcher: Watcher): Promise<Ingested> {
  const listed = await listFiles(settings.paths);
  const files = new Map<string, IngestedFile>();
  const skipped: Skipped[] = [];
  let documents = 0;
  for (const [done, file] of listed.entries()) {
    if (!file.isNamed && !isReadable(file.path)) {
      skipped.push({ path: file.path, reason: 'Lacuna does not read this kind of file.' });
      continue;
    }
    const onDocuments = (count: number): void => {
      documents += count;
      watcher.onProgress?.({ phase: 'Reading files', done, total: listed.length, detail: `${documents} documents` });
    };
    try {
      const ingested = await ingestFile(store, file, settings, { signal: watcher.signal, onDocuments });
      skipped.push(...ingested.skipped);
      if (ingested.documents > 0) files.set(file.path, ingested);
      else if (ingested.skipped.length === 0) skipped.push({ path: file.path, reason: 'It holds no text.' });
    } catch (error) {
      if (file.isNamed || !(error instanceof InputError)) throw error;
      skipped.push({
        path: file.path,
        reason: error.message.replace(`${file.path}: `, '').replace(`${file.path}, `, ''),
      });
    }
  }
  if (files.size === 0) throw emptyCorpus(settings.paths, skipped);
  const digests = new Map([...files].map(([path, file]) => [path, file.digest]));
  return { corpus: assemble(store, [...files.values()]), digests, skipped };
}

function emptyCorpus(paths: readonly string[], skipped: readonly Skipped[]): InputError {
  const reasons = skipped.slice(0, 5).map(({ path, reason }) => `\n  ${path}: ${reason}`);
  return new InputError(`The corpus is empty: there is no document in ${paths.join(', ')}.${reasons.join('')}`);
}

/** Numbers the documents and passages of this set of files, the first time that it is seen. */
function assemble(store: Store, files: readonly IngestedFile[]): Corpus {
  const fingerprint = digest(files.map((file) => [file.name, file.digest]));
  store.transaction(() => {
    if (store.get('SELECT 1 FROM corpora WHERE fingerprint = ?', fingerprint)) return;
    const listing = files.map(({ name, documents, passages }): CorpusFile => ({ name, documents, passages }));
    const corpus = store.run(
      'INSERT INTO corpora (fingerprint, files) VALUES (?, ?)',
      fingerprint,
      JSON.stringify(listing),
    );
    let [number, passages] = [0, 0];
    for (const file of files) {
      for (const member of membersOf(store, file)) {
        const name = uniqueName(store, corpus, member.name, file.name);
        store.run('INSERT INTO members VALUES (?, ?, ?, ?, ?)', corpus, number++, name, member.document, passages);
        passages += member.passages;
      }
    }
  });
  return new Corpus(store, fingerprint);
}

function* membersOf(store: Store, file: IngestedFile): Generator<Member> {
  const sql = `SELECT name, document, passages FROM file_documents JOIN documents ON documents.id = document
               WHERE file = ? AND ordinal >= ? ORDER BY ordinal LIMIT ${PAGE}`;
  for (let start = 0; start < file.documents; start += PAGE) yield* store.all<Member>(sql, file.id, start);
}

/** Two files may use the same ids. The later document then takes its file's name, or its number, as well. */
function uniqueName(store: Store, corpus: number, name: string, file: string): string {
  const isTaken = (candidate: string): boolean =>
    store.get('SELECT 1 FROM members WHERE corpus = ? AND name = ?', corpus, candidate) !== undefined;
  if (!isTaken(name)) return name;
  if (name !== file && !isTaken(`${file}#${name}`)) return `${file}#${name}`;
  const { last } = store.get<{ last: number }>('SELECT max(number) AS last FROM members WHERE corpus = ?', corpus)!;
  return `${name} (document ${last + 2})`;
}
