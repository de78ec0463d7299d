import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../test/support/scratch.js';
import { defineNotes } from './notes.js';
import { claimRun, createRun, findRun, listRuns } from './runs.js';
import { Store, withStore } from './store.js';

const testNotes = defineNotes('test');
const RUN = { kind: 'discover', seed: 0, settings: {} };

test('a store of a later format is refused', () => {
  const home = scratch();
  new Store({ home }).run('PRAGMA user_version = 999');
  expect(() => new Store({ home })).toThrow(/written by a newer Lacuna \(format 999\)/);
});

test('a file that is no store is named', () => {
  const home = scratch({ 'store.sqlite': 'This is not a database, whatever its name says.'.repeat(50) });
  expect(() => new Store({ home })).toThrow(/store\.sqlite is damaged/);
});

test('reading a home that does not exist creates nothing', async () => {
  const home = join(scratch(), 'home');
  expect(await withStore({ home }, listRuns)).toEqual([]);
  expect(existsSync(home)).toBe(false);
});

test('a full store gives a clear error, and keeps what it had', () => {
  const home = scratch();
  const store = new Store({ home });
  const id = createRun(store, RUN);
  store.all('PRAGMA max_page_count = 1');
  const notes = testNotes(store, id);
  const fill = () =>
    store.transaction(() => {
      notes.set('small', 'x');
      notes.set('large', 'x'.repeat(1e6));
    });
  expect(fill).toThrow(/Cannot write to .*store\.sqlite: .*full/);
  store.close();
  const reopened = new Store({ home });
  expect(findRun(reopened, 'last').id).toBe(id);
  expect(testNotes(reopened, id).all().size).toBe(0);
});

test('notes keep floats exactly', () => {
  const store = new Store({ home: scratch() });
  const notes = testNotes(store, createRun(store, RUN));
  notes.set('a', { layers: [Float32Array.of(0.1, -3e-12)] });
  expect(notes.get('a')).toEqual({ layers: [Float32Array.of(0.1, -3e-12)] });
});

test('a run cannot be claimed while its process lives, and reads as interrupted once that is gone', () => {
  const store = new Store({ home: scratch() });
  const id = createRun(store, RUN);
  expect(() => claimRun(store, id, {})).toThrow(/still running/);
  store.run("UPDATE runs SET owner = owner || ' elsewhere'");
  expect(findRun(store, id).status).toBe('interrupted');
});

test('shared writes are committed together or not at all, and can be waited for by others', async () => {
  const home = scratch();
  const [store, reader] = [new Store({ home }), new Store({ home })];
  const run = createRun(store, RUN);
  const write = (key: string) => store.sharedTransaction(() => testNotes(store, run).set(key, true));
  const written = () => [...testNotes(reader, run).all().keys()];

  const failing = store.sharedTransaction(() => store.execute('no such statement'));
  const ended = await Promise.allSettled([failing, write('lost')]);
  expect(ended.map(({ status }) => status)).toEqual(['rejected', 'rejected']);

  await Promise.all([write('a'), write('b')]);
  expect(written()).toEqual(['a', 'b']);

  void write('c').then(() => write('d'));
  await store.settled();
  expect(written()).toEqual(['a', 'b', 'c', 'd']);
});
