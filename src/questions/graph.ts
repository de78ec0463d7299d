import { InputError } from '../errors.js';
import { groupBy } from '../lists.js';
import { breathe } from '../progress.js';
import type { IsDismissed } from '../record/dismissal.js';
import { edgeOf, type Triple } from '../record/fact.js';
import type { Probe } from '../record/probe.js';
import type { Run } from '../runs/run.js';
import { Random } from '../stats/random.js';
import { freeProbes } from '../writing/graph/free-probes.js';
import { openGraph } from '../writing/graph/open.js';
import { describeRejections } from '../writing/probe-maker.js';
import { writerKindOf } from '../writing/writers.js';
import { type HeadingNote, keyOf, readNotes } from './notes.js';
import type { QuestionsSettings } from './options.js';
import { RowSet, toRow } from './rows.js';
import { savePass } from './save.js';
import { currentRow, type NewRow, type OldRow, roomIn, type SuiteFile } from './suite-file.js';
import { countRows } from './summary.js';

const PROBES_PER_BREATH = 2000;

/** One row for each head and relation. Its notes hold the true answers, to tell them from those that a person added. */
export async function writeForGraph(
  run: Run,
  settings: QuestionsSettings,
  suite: SuiteFile,
  isDismissed: IsDismissed,
): Promise<void> {
  if (!writerKindOf(settings.writer).servesGraphs)
    throw new InputError('A writer of your own is for documents, not for --graph.');
  const notes = suite.rows.length > 0 ? (await readNotes(suite.path)).headings : [];
  const noted = new Map(notes.map((note) => [pairOf({ head: note.source, relation: note.title }), note]));
  const { graph, skipped, templates } = await openGraph(run, settings);
  const { probes, rejections } = freeProbes(graph, await templates({ isFree: true }));
  const written = suite.rows.filter(({ row }) => typeof row.source === 'object' && row.writer !== undefined);
  const unmet = groupBy(written, ({ row }) => pairOf(row.source as Triple));

  const [fresh, read] = [[] as { probe: Probe; place: number }[], new Map<number, HeadingNote>()];
  let place = 0;
  for (const probe of probes) {
    if (++place % PROBES_PER_BREATH === 0) await breathe(run.signal);
    const pair = pairOf(edgeOf(probe.fact)!);
    const own = unmet.get(pair) ?? [];
    unmet.delete(pair);
    const stands = revise(own, probe, noted.get(pair)?.byRules ?? '', place);
    // A pair that is noted and has no row was deleted by a person.
    if (stands || (own.length === 0 && noted.has(pair))) read.set(place, noteOf(probe));
    else fresh.push({ probe, place });
  }
  for (const old of [...unmet.values()].flat()) old.changes.status = currentRow(old).status ?? 'outdated';

  const rows = suite.rows.map(currentRow);
  const room = roomIn(suite.rows, settings.limit);
  const chosen = room < fresh.length ? new Random(run.seed, 'rows').sample(fresh, room) : fresh;
  const taken = new RowSet(rows);
  const added = chosen.flatMap(({ probe, place }): NewRow[] => {
    const { evidence, title } = probe.fact;
    const row = taken.admit(toRow(probe, { evidence, source: edgeOf(probe.fact), title }, isDismissed));
    read.set(place, noteOf(probe));
    return row ? [{ row, position: [place] }] : [];
  });
  if (rows.length + added.length === 0)
    throw new InputError(`The graph yields no question. Edges were left out for: ${describeRejections(rejections)}.`);
  const headings = [...read].sort(([a], [b]) => a - b).map(([, note]) => note);
  const withoutQuestions = skipped.map(({ path, reason }) => ({ source: path, reason }));
  const writing = { ...countRows(suite.rows, added), withoutQuestions, rejections, failed: 0 };
  await savePass(run, suite, { added, notes: { headings, asked: [] }, writing, isComplete: true });
}

/** Returns whether one of a pair's rows still stands. That one then accepts the tails that are true now. */
function revise(rows: readonly OldRow[], { fact }: Probe, noted: string, place: number): boolean {
  const truths = new Set([fact.answer, ...fact.aliases]);
  const holding = rows.filter(({ row }) => truths.has((row.source as Triple).tail));
  const standing = holding.find(({ row }) => row.status !== 'outdated') ?? holding[0];
  for (const old of rows) {
    const { status } = currentRow(old);
    if (status !== 'dismissed') old.changes.status = old === standing ? undefined : 'outdated';
  }
  if (!standing) return false;
  const { answer, aliases = [] } = standing.row;
  const wasTrue = (text: string): boolean => noted.includes(keyOf(text));
  const kept = aliases.filter((alias) => truths.has(alias) || !wasTrue(alias));
  const gained = [...truths].filter((truth) => !wasTrue(truth) && truth !== answer && !aliases.includes(truth));
  if (gained.length > 0 || kept.length < aliases.length) standing.changes.aliases = [...kept, ...gained];
  standing.position = [place];
  return true;
}

function pairOf({ head, relation }: Omit<Triple, 'tail'>): string {
  return JSON.stringify([head, relation]);
}

function noteOf({ fact }: Probe): HeadingNote {
  const { head, relation } = edgeOf(fact)!;
  return { source: head, title: relation, byRules: [fact.answer, ...fact.aliases].map(keyOf).join(' ') };
}
