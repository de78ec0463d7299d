import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import Database from 'libsql';
import { expect, test } from 'vitest';
import { exportAnswers, runs, show } from '../../src/index.js';
import { thisProcess } from '../../src/store/owner.js';
import { ROOT, startLacuna } from '../support/cli.js';
import { releasedHome } from './fixture/archive.js';

/** A kill from outside could come too late. */
const DIE_BEFORE_COMMIT = `
  import { Store } from '${pathToFileURL(join(ROOT, 'dist/store/store.js'))}';
  const { execute } = Store.prototype;
  Store.prototype.execute = function (sql) {
    if (sql.startsWith('PRAGMA user_version =')) process.kill(process.pid, 'SIGKILL');
    return execute.call(this, sql);
  };`;

function inDatabase<Result>(home: string, work: (database: Database.Database) => Result): Result {
  const database = new Database(join(home, 'store.sqlite'));
  try {
    return work(database);
  } finally {
    database.close();
  }
}

const firstValue = (home: string, sql: string) => inDatabase(home, (database) => database.prepare(sql).raw().get()[0]);

test('a migration that is killed leaves version 1 whole, and the next one keeps every answer', async () => {
  const { home, runs: released } = releasedHome();
  const { id, summary, answers } = released.search;
  // Enough answers that the migration outgrows SQLite's cache, and has to write before it commits.
  inDatabase(home, (database) =>
    database.exec(`
      WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 4000)
      INSERT INTO answers
      SELECT run, key || n, step, position, probe, json_set(answer, '$.turn', 100 + n, '$.text', hex(zeroblob(25000)))
      FROM (SELECT * FROM answers WHERE run = '${released.evaluation.id}' LIMIT 1), copies;
      PRAGMA wal_checkpoint(TRUNCATE)`),
  );
  const count = firstValue(home, 'SELECT count(*) FROM answers');

  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(DIE_BEFORE_COMMIT)}` };
  const { child, ended } = startLacuna(['runs', '--home', home], { env });
  await ended;
  expect(child.signalCode).toBe('SIGKILL');
  expect(statSync(join(home, 'store.sqlite-wal')).size).toBeGreaterThan(1e6);
  expect([firstValue(home, 'PRAGMA user_version'), firstValue(home, 'SELECT count(*) FROM answers')]).toEqual([
    1,
    count,
  ]);

  expect(await show({ home, run: id })).toMatchObject({ gaps: summary.gaps, outcomes: summary.outcomes });
  expect(await exportAnswers({ home, run: id })).toHaveLength(answers.length);
  expect([firstValue(home, 'SELECT count(*) FROM grades'), firstValue(home, 'PRAGMA integrity_check')]).toEqual([
    count,
    'ok',
  ]);
});

test('a home in which the release is still at work is left as it is', async () => {
  const { home, runs: released } = releasedHome();
  const claim = "UPDATE runs SET status = 'running', owner = ? WHERE id = ?";
  inDatabase(home, (database) => database.prepare(claim).run(thisProcess(), released.search.id));
  await expect(runs({ home })).rejects.toThrow(`still running ${released.search.id}`);
  expect(firstValue(home, 'PRAGMA user_version')).toBe(1);
});

test('a migrated run names the release, its writer and its grader', async () => {
  const { home, runs: released } = releasedHome();
  const versionsOf = async (name: string) => (await runs({ home })).find(({ id }) => id === released[name].id).versions;
  const grader = { name: 'rules', version: '1' };
  expect(await versionsOf('graph')).toEqual({ lacuna: '0.1.0', writer: { name: 'templates', version: '1' }, grader });
  expect(await versionsOf('evaluation')).toEqual({ lacuna: '0.1.0', writer: null, grader });
});
