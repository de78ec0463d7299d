import { join } from 'node:path';
import type { z } from 'zod';
import { InputError } from '../errors.js';
import { checkOutput, checkOutputFolder, inputsIn, type OutputKind } from '../files/check-output.js';
import { listFiles } from '../files/list.js';
import { writeOutput } from '../files/output.js';
import { realPathOf } from '../files/real-path.js';
import { chunk } from '../lists.js';
import { inBatches, withCapability } from '../models/model.js';
import { modelOption } from '../models/source.js';
import { Ledger, type RunUsage } from '../models/usage.js';
import { type Job, type RunOptions, startRun } from '../runs/job.js';
import { defineNotes } from '../store/notes.js';
import { listRuns, type RunStatus } from '../store/runs.js';
import { type Store, withStore } from '../store/store.js';
import { bookName, readBooks } from './books/files.js';
import { isTemplateBook, templateBook } from './books/template.js';
import { writeBook } from './books/written.js';
import { bySeed, keepSound, loadPuzzles, parseUnstored, type TaskFiles } from './load.js';
import { bookOptions } from './options.js';
import type { Puzzle } from './puzzle.js';

const schema = bookOptions.extend({ writer: modelOption });

export type WriteGameBooksOptions = z.input<typeof bookOptions> & RunOptions;

export interface GameBooks {
  count: number;
  path: string;
}

export interface WrittenGameBooks extends GameBooks {
  kind: 'games-book';
  run: string;
  status: RunStatus;
  message: string | null;
  /** Books that passed the check only after a revision. */
  revised: number;
  /** Books that never passed. The template's stands in their place. */
  replaced: { seed: number; complaints: string[] }[];
  usage: RunUsage;
}

interface BookRecord {
  seed: number;
  drafts: number;
  complaints: string[];
}

const BOOKS_AT_ONCE = 16;

const bookNotes = defineNotes<BookRecord>('book');

export const bookJob: Job<z.output<typeof schema>, WrittenGameBooks> = {
  kind: 'games-book',
  schema,

  async execute(run, settings) {
    await checkOutputFolder(settings.out);
    const puzzles = await booksToWrite(settings, run);
    const given = settings.books ? await readBooks(settings.books, puzzles) : [];
    run.pin('A domain, task or book', [puzzles.map(templateBook), given]);
    const writer = withCapability(await run.model('writer', settings.writer), 'generate', 'the writer');
    const reader = await run.model('checker', settings.checker ?? settings.writer);
    const authors = { writer, checker: withCapability(reader, 'generate', 'the checker'), rounds: settings.rounds };
    let done = 0;
    for (const some of chunk([...puzzles.entries()], BOOKS_AT_ONCE)) {
      await inBatches(some, 1, async ([entry]) => {
        const [index, puzzle] = entry!;
        const { seed } = puzzle.task;
        const { text, ...record } = await writeBook(puzzle, authors, { signal: run.signal }, given[index]);
        // The note comes first, since a book without one would pass for somebody else's file.
        bookNotes(run.store, run.id).set(String(seed), { seed, ...record });
        await writeOutput(join(settings.out, bookName(seed)), `${text ?? templateBook(puzzle)}\n`);
        run.onProgress({ phase: 'Writing books', done: ++done, total: puzzles.length });
        return [];
      });
    }
  },

  summarise(store, { id, status, message, settings }) {
    const books = [...bookNotes(store, id).all().values()].sort((a, b) => a.seed - b.seed);
    const failing = books.filter(({ complaints }) => complaints.length > 0);
    return {
      kind: 'games-book',
      run: id,
      status,
      message,
      count: books.length,
      path: settings.out,
      revised: books.filter(({ drafts, complaints }) => drafts > 1 && complaints.length === 0).length,
      replaced: failing.map(({ seed, complaints }) => ({ seed, complaints })),
      usage: new Ledger(store, id).total(),
    };
  },
};

/** Writes the book of each task as `seed=N.txt`: exactly from the template, or by a model as a stored run. */
export async function writeGameBooks(options: WriteGameBooksOptions): Promise<GameBooks | WrittenGameBooks> {
  const settings = parseUnstored(bookOptions, options);
  const { out, books, writer, checker, overwrite } = settings;
  if (books === out) throw new InputError('--out would replace the --books. Name another folder.');
  if (!writer && (checker || books)) throw new InputError('--checker and --books need a --writer to revise with.');
  // A run gives the notices itself.
  const puzzles = await booksToWrite(settings, writer ? {} : options);
  const paths = puzzles.map(({ task }) => join(out, bookName(task.seed)));
  // Checked before the run begins: a resumed run finds the books that it wrote itself.
  let written: Promise<Set<string>> | undefined;
  const byModels = (): Promise<Set<string>> => (written ??= withStore(options, (store) => booksWrittenIn(store, out)));
  const kind: OutputKind = {
    name: 'book',
    isOwn: async (start, path) => isTemplateBook(start) || (await byModels()).has(path),
  };
  const given = (await listFiles(books ? [books] : [])).map(({ path }) => path);
  await checkOutputFolder(out);
  await checkOutput(paths, { kind, overwrite, inputs: [...inputsIn(settings), ...given] });
  if (writer) return startRun(bookJob, options);
  for (const [index, puzzle] of puzzles.entries()) await writeOutput(paths[index]!, `${templateBook(puzzle)}\n`);
  return { count: puzzles.length, path: out };
}

async function booksToWrite(files: TaskFiles, options: RunOptions): Promise<Puzzle[]> {
  return [...bySeed(keepSound(await loadPuzzles(files), options)).values()];
}

/** A model's prose looks like anybody's, so only the store knows that Lacuna wrote it. */
async function booksWrittenIn(store: Store, folder: string): Promise<Set<string>> {
  const paths = new Set<string>();
  for (const { id, kind, settings } of listRuns(store)) {
    if (kind !== bookJob.kind || (await realPathOf(String(settings.out))) !== (await realPathOf(folder))) continue;
    for (const { seed } of bookNotes(store, id).all().values()) paths.add(join(folder, bookName(seed)));
  }
  return paths;
}
