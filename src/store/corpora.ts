import { codeOf } from '../errors.js';
import type { Store } from './store.js';

export interface CorpusFile {
  name: string;
  documents: number;
  passages: number;
}

/** A document in its place in a corpus. `content` is JSON. */
export interface Member {
  number: number;
  name: string;
  content: string;
}

/** A passage, by the number of its document and its position there. */
export interface PassageAt {
  number: number;
  position: number;
}

/** Where a page of a file's documents goes. */
export interface MemberPage {
  file: { id: number; name: string };
  /** The number of the file's first document in the corpus. */
  start: number;
  /** The numbers that the page's first document and first passage take. */
  next: { number: number; passage: number };
}

export const MEMBERS_A_PAGE = 20_000;

/** The driver cuts a text at U+0000 as it reads it, so a name comes as JSON. */
const NAME = 'json_quote(name) AS name';
const LISTED = 'json_each(?) CROSS JOIN members ON corpus = ? AND number = value';
const WITH_DOCUMENT = 'JOIN documents ON documents.id = document';

const nextMembers = (name: string): string => `
  SELECT ?1, ?2 + ordinal AS number, ${name}, document, ?3 + sum(passages) OVER (ORDER BY ordinal) - passages AS first
  FROM file_documents ${WITH_DOCUMENT}
  WHERE file = ?4 AND ordinal >= ?5 AND ordinal < ?5 + ${MEMBERS_A_PAGE}`;

export function createCorpus(store: Store, fingerprint: string, files: readonly CorpusFile[]): CorpusTable {
  store.run('INSERT OR IGNORE INTO corpora (fingerprint, files) VALUES (?, ?)', fingerprint, JSON.stringify(files));
  return new CorpusTable(store, fingerprint);
}

/** The numbered documents of one corpus. */
export class CorpusTable {
  readonly files: readonly CorpusFile[];
  private readonly id: number;

  constructor(
    private readonly store: Store,
    fingerprint: string,
  ) {
    const sql = 'SELECT id, files FROM corpora WHERE fingerprint = ?';
    const { id, files } = store.get<{ id: number; files: string }>(sql, fingerprint)!;
    this.id = id;
    this.files = JSON.parse(files);
  }

  /** By its number or its name. */
  member(which: number | string): Member {
    const sql = `SELECT number, ${NAME}, content FROM members ${WITH_DOCUMENT}
                 WHERE corpus = ? AND members.${typeof which === 'number' ? 'number' : 'name'} = ?`;
    return named(this.store.get<Member>(sql, this.id, which)!);
  }

  members(numbers: readonly number[]): Member[] {
    const sql = `SELECT number, ${NAME}, content FROM ${LISTED} ${WITH_DOCUMENT} ORDER BY key`;
    return this.store.all<Member>(sql, JSON.stringify(numbers), this.id).map(named);
  }

  names(numbers: readonly number[]): string[] {
    // One row, since the driver takes longer over a row than SQLite over a look-up.
    const sql = `SELECT json_group_array(name ORDER BY key) AS names FROM ${LISTED}`;
    return JSON.parse(this.store.get<{ names: string }>(sql, JSON.stringify(numbers), this.id)!.names);
  }

  digests(start: number, count: number): string[] {
    const sql = `SELECT digest FROM members ${WITH_DOCUMENT} WHERE corpus = ? AND number >= ? ORDER BY number LIMIT ?`;
    return this.store.all<{ digest: string }>(sql, this.id, start, count).map(({ digest }) => digest);
  }

  /** The first passage with this key. The query visits every copy. */
  firstWithKey(key: string): PassageAt | undefined {
    const sql = `SELECT number, position FROM passages CROSS JOIN members INDEXED BY members_by_document
                 WHERE key = ? AND corpus = ? AND members.document = passages.document
                 ORDER BY number, position LIMIT 1`;
    return this.store.get<PassageAt>(sql, key, this.id);
  }

  /** The passage with this number in the whole corpus. */
  numbered(passage: number): PassageAt {
    const sql = `SELECT number, first_passage AS first FROM members WHERE corpus = ? AND first_passage <= ?
                 ORDER BY first_passage DESC LIMIT 1`;
    const { number, first } = this.store.get<{ number: number; first: number }>(sql, this.id, passage)!;
    return { number, position: passage - first };
  }

  /** The numbers that the next document and the next passage will take. */
  end(): MemberPage['next'] {
    const sql = `SELECT number + 1 AS number, first_passage + passages AS passage FROM members ${WITH_DOCUMENT}
                 WHERE corpus = ? ORDER BY members.number DESC LIMIT 1`;
    return this.store.get(sql, this.id) ?? { number: 0, passage: 0 };
  }

  addPage({ file, start, next }: MemberPage): void {
    const { store, id } = this;
    const page = [id, start, next.passage, file.id, next.number - start];
    try {
      return void store.run(`INSERT INTO members ${nextMembers('name')}`, ...page);
    } catch (error) {
      if (!codeOf(error)?.startsWith('SQLITE_CONSTRAINT')) throw error;
    }
    type Row = { number: number; name: string; document: number; first: number };
    for (const { number, name, document, first } of store.all<Row>(nextMembers(NAME), ...page).map(named)) {
      const unique = this.uniqueName(name, file.name) ?? `${name} (document ${number + 1})`;
      store.run('INSERT INTO members VALUES (?, ?, ?, ?, ?)', id, number, unique, document, first);
    }
  }

  hasName(name: string): boolean {
    return this.store.get('SELECT 1 FROM members WHERE corpus = ? AND name = ?', this.id, name) !== undefined;
  }

  /** Two files may use the same ids. The later document then takes its file's name as well, if that is enough. */
  private uniqueName(name: string, file: string): string | undefined {
    return [name, ...(name === file ? [] : [`${file}#${name}`])].find((candidate) => !this.hasName(candidate));
  }
}

function named<Row extends { name: string }>(row: Row): Row {
  return { ...row, name: JSON.parse(row.name) };
}
