import { mkdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import Database from 'libsql';
import { InputError, LacunaError, messageOf } from '../errors.js';
import { whyUnwritable } from './access.js';
import { MIGRATIONS } from './schema.js';
import type { Parameter, Sql } from './sql.js';

export interface HomeOptions {
  /** The folder that holds the store and the indexes. `.lacuna` by default. */
  home?: string;
}

export const DEFAULT_HOME = '.lacuna';
const BUSY_TIMEOUT_MS = 120_000;
const CACHE_KIB = 160 * 1024;
const DAMAGED = { CORRUPT: 11, NOTADB: 26 };
const UNWRITABLE = { BUSY: 5, READONLY: 8, IOERR: 10, FULL: 13, CANTOPEN: 14 };

/** One SQLite file that several processes can share. Each write is committed before its call returns or settles. */
export class Store implements Sql {
  readonly home: string;
  private readonly path: string;
  private readonly database: Database.Database;
  private readonly statements = new Map<string, Database.Statement>();
  private inTransaction = false;
  private shared?: { works: (() => void)[]; committed: Promise<void> };

  /** With `create: false`, a home that does not exist reads as empty and is not made. */
  constructor({ home = DEFAULT_HOME, create = true }: HomeOptions & { create?: boolean }) {
    this.home = resolve(home);
    this.path = join(this.home, 'store.sqlite');
    try {
      if (create) mkdirSync(this.home, { recursive: true });
      this.database = new Database(create || statSync(this.path, { throwIfNoEntry: false }) ? this.path : ':memory:');
    } catch (error) {
      const cause = whyUnwritable(this.path) ?? messageOf(error);
      throw new InputError(`Cannot open a store in ${this.home}: ${cause}. Choose another --home.`);
    }
    this.execute(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    this.explained(() => this.enterWalMode());
    this.execute('PRAGMA synchronous = NORMAL');
    // Keys are digests, so writes fall all over an index: a page is best changed many times before it is written.
    this.execute(`PRAGMA cache_size = -${CACHE_KIB}; PRAGMA journal_size_limit = ${1024 * CACHE_KIB}`);
    if (this.version() !== MIGRATIONS.length) this.migrate();
  }

  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.explained(() => this.prepared(sql).all(parameters) as Row[]);
  }

  get<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
    // all() would hold a kilobyte outside the heap until the next collection, which millions of calls outrun.
    const found = this.explained(() => this.prepared(sql).get(parameters)) as Record<string, unknown> | undefined;
    if (!found) return undefined;
    // libsql adds a key to the row, and gives bytes in another form than all() does.
    const { _metadata, ...row } = found;
    for (const [column, value] of Object.entries(row)) {
      if (value instanceof Uint8Array) row[column] = new Uint8Array(value).buffer;
    }
    return row as Row;
  }

  run(sql: string, ...parameters: Parameter[]): number {
    return this.explained(() => Number(this.prepared(sql).run(parameters).lastInsertRowid));
  }

  /** All of `work`'s writes are committed, or none. It must not wait for anything. */
  transaction<Result>(work: () => Result): Result {
    if (this.inTransaction) return work();
    this.execute('BEGIN IMMEDIATE');
    this.inTransaction = true;
    try {
      const result = work();
      this.execute('COMMIT');
      return result;
    } catch (error) {
      if (this.database.inTransaction) this.execute('ROLLBACK');
      throw error;
    } finally {
      this.inTransaction = false;
    }
  }

  /**
   * As `transaction`, in one commit with all else that is given in this turn of the event loop. A server's replies come
   * many at a time, and a commit costs more than the rows of one.
   */
  sharedTransaction(work: () => void): Promise<void> {
    this.shared ??= { works: [], committed: setImmediate().then(() => this.commitShared()) };
    this.shared.works.push(work);
    return this.shared.committed;
  }

  /** Waits for the shared transactions, and for those that they lead to. */
  async settled(): Promise<void> {
    do await setImmediate();
    while (this.shared);
  }

  /** Changes whenever this process or another has written something. */
  revision(): string {
    const others = this.get<{ data_version: number }>('PRAGMA data_version')!.data_version;
    return `${others}.${this.get<{ own: number }>('SELECT total_changes() AS own')!.own}`;
  }

  close(): void {
    this.statements.clear();
    this.database.close();
  }

  execute(sql: string): void {
    this.explained(() => this.database.exec(sql));
  }

  private commitShared(): void {
    const { works } = this.shared!;
    this.shared = undefined;
    this.transaction(() => {
      for (const work of works) work();
    });
  }

  private prepared(sql: string): Database.Statement {
    const statement = this.statements.get(sql) ?? this.database.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  /** Where two processes do this to a new file at once, SQLite fails one of them rather than have it wait. */
  private enterWalMode(): void {
    for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; ) {
      try {
        this.database.exec('PRAGMA journal_mode = WAL');
        return;
      } catch (error) {
        if (primaryCodeOf(error) !== UNWRITABLE.BUSY || Date.now() > deadline) throw error;
      }
    }
  }

  private version(): number {
    return this.get<{ user_version: number }>('PRAGMA user_version')!.user_version;
  }

  private migrate(): void {
    this.transaction(() => {
      const version = this.version();
      if (version > MIGRATIONS.length) {
        throw new InputError(`${this.path} was written by a newer Lacuna (format ${version}). Upgrade to open it.`);
      }
      for (const migrate of MIGRATIONS.slice(version)) migrate(this);
      this.execute(`PRAGMA user_version = ${MIGRATIONS.length}`);
    });
  }

  private explained<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      const code = primaryCodeOf(error);
      if (Object.values(DAMAGED).includes(code)) {
        throw new InputError(`${this.path} is damaged, or is not a Lacuna store. Move it, or choose another --home.`);
      }
      if (Object.values(UNWRITABLE).includes(code)) {
        const refusal = whyUnwritable(this.path);
        if (refusal)
          throw new InputError(
            `Cannot use the store: ${refusal}, and even reading needs that. Copy the home, or choose another --home.`,
          );
        throw new LacunaError(
          `Cannot write to ${this.path}: ${messageOf(error)}. Check the disk's free space and the folder's permissions.`,
        );
      }
      throw error;
    }
  }
}

/** libsql has no name for some of SQLite's extended codes, whose low byte is the primary one. */
function primaryCodeOf(error: unknown): number {
  return Number((error as { rawCode?: number }).rawCode) & 0xff;
}

/** Opens the store for the length of `work`, without creating one. */
export async function withStore<Result>(
  { home }: HomeOptions,
  work: (store: Store) => Result | Promise<Result>,
): Promise<Result> {
  const store = new Store({ home, create: false });
  try {
    return await work(store);
  } finally {
    store.close();
  }
}
