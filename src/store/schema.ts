/**
 * The store's format, one entry a version. A store at version N has run the first N entries. Once an entry has been
 * released it never changes: a new format is a new entry.
 */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE runs (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    seed INTEGER NOT NULL,
    settings TEXT NOT NULL,
    message TEXT,
    owner TEXT,
    created TEXT NOT NULL,
    updated TEXT NOT NULL
  );
  CREATE TABLE records (
    run TEXT NOT NULL REFERENCES runs (id),
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    UNIQUE (run, kind, key)
  );
  CREATE TABLE calls (key TEXT PRIMARY KEY, result TEXT NOT NULL);

  CREATE TABLE probes (id TEXT PRIMARY KEY, probe TEXT NOT NULL);
  CREATE TABLE answers (
    run TEXT NOT NULL REFERENCES runs (id),
    key TEXT NOT NULL,
    step INTEGER NOT NULL,
    position INTEGER NOT NULL,
    probe TEXT NOT NULL REFERENCES probes (id),
    answer TEXT NOT NULL,
    UNIQUE (run, key)
  );
  `,
];
