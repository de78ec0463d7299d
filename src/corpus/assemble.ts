import { digest } from '../digest.js';
import { codeOf } from '../errors.js';
import { breathe, type Watcher } from '../progress.js';
import { sum } from '../stats/sums.js';
import type { Store } from '../store/store.js';
import { Corpus, type CorpusFile } from './corpus.js';
import type { IngestedFile } from './ingest-file.js';

interface Member {
  number: number;
  name: string;
  document: number;
  first: number;
}

const PAGE = 20_000;

/** A page of a file's documents, numbered on from the corpus's last member. */
const NEXT_MEMBERS = `
  SELECT ?1, ?2 + ordinal AS number, name, document, ?3 + sum(passages) OVER (ORDER BY ordinal) - passages AS first
  FROM file_documents JOIN documents ON documents.id = document
  WHERE file = ?4 AND ordinal >= ?5 AND ordinal < ?5 + ${PAGE}`;

/**
 * Numbers the documents and passages of this set of files, the first time that it is seen. It goes a page at a time from
 * wherever the store stands, so it survives a kill and never keeps another process waiting for long.
 */
export async function assemble(store: Store, files: readonly IngestedFile[], watcher: Watcher): Promise<Corpus> {
  const fingerprint = digest(files.map((file) => [file.name, file.digest]));
  const listing = files.map(({ name, documents, passages }): CorpusFile => ({ name, documents, passages }));
  store.run('INSERT OR IGNORE INTO corpora (fingerprint, files) VALUES (?, ?)', fingerprint, JSON.stringify(listing));
  const { id } = store.get<{ id: number }>('SELECT id FROM corpora WHERE fingerprint = ?', fingerprint)!;
  const total = sum(files.map((file) => file.documents));
  let [place, start] = [0, 0];
  const addPage = (): void => {
    const from = endOf(store, id).number;
    for (let end = endOf(store, id); end.number < Math.min(total, from + PAGE); end = endOf(store, id)) {
      while (end.number >= start + files[place]!.documents) start += files[place++]!.documents;
      addMembers(store, files[place]!.name, [id, start, end.passage, files[place]!.id, end.number - start]);
    }
  };
  for (let done = endOf(store, id).number; done < total; done = endOf(store, id).number) {
    if (total > PAGE) watcher.onProgress?.({ phase: 'Numbering documents', done, total });
    store.transaction(addPage);
    await breathe(watcher.signal);
  }
  return new Corpus(store, fingerprint);
}

/** The numbers that the corpus's next document and next passage will take. */
function endOf(store: Store, corpus: number): { number: number; passage: number } {
  const sql = `SELECT number + 1 AS number, first_passage + passages AS passage
               FROM members JOIN documents ON documents.id = document
               WHERE corpus = ? ORDER BY members.number DESC LIMIT 1`;
  return store.get(sql, corpus) ?? { number: 0, passage: 0 };
}

function addMembers(store: Store, file: string, page: [corpus: number, ...rest: number[]]): void {
  const [corpus] = page;
  try {
    return void store.run(`INSERT INTO members ${NEXT_MEMBERS}`, ...page);
  } catch (error) {
    if (!codeOf(error)?.startsWith('SQLITE_CONSTRAINT')) throw error;
  }
  for (const { number, name, document, first } of store.all<Member>(NEXT_MEMBERS, ...page)) {
    const unique = uniqueName(store, corpus, name, file) ?? `${name} (document ${number + 1})`;
    store.run('INSERT INTO members VALUES (?, ?, ?, ?, ?)', corpus, number, unique, document, first);
  }
}

/** Two files may use the same ids. The later document then takes its file's name as well, if that is enough. */
function uniqueName(store: Store, corpus: number, name: string, file: string): string | undefined {
  return [name, ...(name === file ? [] : [`${file}#${name}`])].find(
    (candidate) => !store.get('SELECT 1 FROM members WHERE corpus = ? AND name = ?', corpus, candidate),
  );
}
