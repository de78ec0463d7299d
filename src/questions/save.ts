import { digest } from '../digest.js';
import type { Run } from '../runs/run.js';
import { defineNote } from '../store/notes.js';
import { type Notes, writeNotes } from './notes.js';
import type { NewRow, SuiteFile } from './suite-file.js';
import { type Writing, writingNote } from './summary.js';

/** What one pass over the documents or the graph has come to. */
interface Pass {
  added: readonly NewRow[];
  notes: Notes;
  writing: Writing;
  /** Whether a resume would have nothing left to try. */
  isComplete: boolean;
}

interface Saving extends Pick<Pass, 'isComplete'> {
  /** The digest of the suite that the pass writes. */
  suite: string;
  /** What must follow that file, until it has. */
  rest?: Pick<Pass, 'notes' | 'writing'>;
}

const savingNote = defineNote<Saving>('saving');

/** Writes the suite, its notes and the summary. A suite without its notes would have its text paid for again. */
export async function savePass(run: Run, suite: SuiteFile, { added, isComplete, ...rest }: Pass): Promise<void> {
  const text = suite.textWith(added);
  const saving = { suite: digest(text), isComplete, rest };
  savingNote(run.store, run.id).set(saving);
  await suite.replaceWith(text);
  await saveRest(run, suite, saving);
}

/** Finishes a save that was killed after it wrote the suite. Returns whether the run is then at its end. */
export async function finishSave(run: Run, suite: SuiteFile): Promise<boolean> {
  const saving = savingNote(run.store, run.id).get();
  if (!saving || saving.suite !== digest(suite.text)) return false;
  await saveRest(run, suite, saving);
  return saving.isComplete;
}

async function saveRest({ store, id }: Run, suite: SuiteFile, { rest, ...saved }: Saving): Promise<void> {
  if (!rest) return;
  await writeNotes(suite.path, rest.notes);
  store.transaction(() => {
    writingNote(store, id).set(rest.writing);
    savingNote(store, id).set(saved);
  });
}
