// With `node --import`, kills the program after the first lasting write that DIE_AFTER matches. A file is described as
// "file NAME", and a commit by the tables and the kinds of notes that it wrote.
import { promises } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { basename } from 'node:path';
import { Store } from '../../dist/store/store.js';

const pattern = new RegExp(process.env.DIE_AFTER);
let left = Number(process.env.DIE_AT_MATCH ?? 1);

function wrote(what) {
  if (pattern.test(what) && --left === 0) process.kill(process.pid, process.env.DIE_OF ?? 'SIGKILL');
}

const { rename } = promises;
promises.rename = async (from, to) => {
  await rename(from, to);
  wrote(`file ${basename(to)}`);
};
syncBuiltinESMExports();

const { run, execute } = Store.prototype;
const uncommitted = [];
Store.prototype.run = function (sql, ...values) {
  const result = run.call(this, sql, ...values);
  const table = /(?:INTO|UPDATE|FROM) (\w+)/.exec(sql)?.[1];
  uncommitted.push(table === 'notes' ? values[1] : table);
  if (!this.inTransaction) wrote(uncommitted.splice(0).join(' '));
  return result;
};
Store.prototype.execute = function (sql) {
  execute.call(this, sql);
  if (sql === 'COMMIT') wrote(uncommitted.splice(0).join(' '));
};
