import { decode, encode } from './json.js';
import type { Store } from './store.js';

/** One kind of thing that a run keeps beside its answers, as JSON under a key. */
export class Records<Value> {
  constructor(
    private readonly store: Store,
    private readonly run: string,
    private readonly kind: string,
  ) {}

  get(key: string): Value | undefined {
    const sql = 'SELECT value FROM records WHERE run = ? AND kind = ? AND key = ?';
    const row = this.store.get<{ value: string }>(sql, this.run, this.kind, key);
    return row && decode<Value>(row.value);
  }

  set(key: string, value: Value): void {
    const sql = 'INSERT INTO records VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value';
    this.store.run(sql, this.run, this.kind, key, encode(value));
  }

  /** Every record by its key, in the order in which the keys were first set. */
  all(): Map<string, Value> {
    const sql = 'SELECT key, value FROM records WHERE run = ? AND kind = ? ORDER BY rowid';
    const rows = this.store.all<{ key: string; value: string }>(sql, this.run, this.kind);
    return new Map(rows.map(({ key, value }) => [key, decode<Value>(value)]));
  }
}
