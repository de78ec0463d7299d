import { loadAnswers } from '../../asking/answers.js';
import type { Corpus } from '../../corpus/corpus.js';
import type { Passage } from '../../corpus/document.js';
import { InputError } from '../../errors.js';
import { groupBy } from '../../lists.js';
import { count } from '../../print/format.js';
import { documentOf, passageOf } from '../../record/fact.js';
import { isDoubtful } from '../../record/grade.js';
import { isGraded, isMiss } from '../../record/outcome.js';
import type { Probe } from '../../record/probe.js';
import { isBudgeted } from '../../record/question.js';
import type { Run } from '../../runs/run.js';
import { Random } from '../../stats/random.js';
import { defineNote } from '../../store/notes.js';
import { findRun, listRuns, type StoredRun } from '../../store/runs.js';
import { type PassageSearch, passageSearch } from '../../writing/asked/passage-search.js';
import { nearestFirst } from '../../writing/sections/nearness.js';
import { diagnosisNotes } from '../causes/cause.js';
import type { Observation } from '../strategy.js';

/** Of the missed facts, and of the known ones. More would teach a search little, and delay its first step. */
const MOST_FACTS = 500;

/** The earlier run may be graded again, or deleted, before this one is resumed. */
const earlierNote = defineNote<Observation[]>('earlier');

/** What the subject of an earlier eval or search made of its facts, each at its place in this corpus. */
export async function readEarlier(run: Run, corpus: Corpus, name: string | undefined): Promise<Observation[]> {
  if (name === undefined) return [];
  const note = earlierNote(run.store, run.id);
  if (note.get()) return note.get()!;
  const { id } = earlierRun(run, name);
  const answers = loadAnswers(run.store, id).filter(
    (answer) => (isBudgeted(answer) || answer.purpose === 'test') && isGraded(answer) && !isDoubtful(answer),
  );
  const facts = [...groupBy(answers, ({ probe }) => probe.id).values()].map((own) => ({
    probe: own[0]!.probe,
    isMiss: 2 * own.filter(isMiss).length > own.length,
  }));
  const missed = facts.filter((fact) => fact.isMiss).length;
  if (missed === 0) throw new InputError(`--start-from: run ${id} has no sure miss to start from.`);

  const random = new Random(run.seed, 'earlier');
  const drawn = [...groupBy(facts, (fact) => fact.isMiss).values()].flatMap((own) => random.sample(own, MOST_FACTS));
  const placeOf = placer(corpus, run);
  const earlier: Observation[] = [];
  for (const { probe, isMiss } of random.shuffle(drawn)) {
    const { document, key } = await placeOf(probe);
    const fact = { ...probe.fact, origin: { type: 'passage' as const, document, passage: key } };
    const cause = isMiss ? diagnosisNotes(run.store, id).get(probe.id)?.cause : undefined;
    earlier.push({ probe: { ...probe, fact }, isProposed: false, isMiss, error: Number(isMiss), cause });
  }
  run.onNotice(`The search starts near the ${count(missed, 'fact')} that run ${id} missed.`);
  note.set(earlier);
  return earlier;
}

function earlierRun({ store, id }: Run, name: string): StoredRun {
  // This run is the newest by now.
  const before = listRuns(store).find((run) => run.id !== id && run.kind !== 'index');
  if (name === 'last' && !before) throw new InputError(`--start-from: there is no earlier run in ${store.home}.`);
  const found = name === 'last' ? before! : findRun(store, name);
  if (found.kind === 'discover' || found.kind === 'eval') return found;
  throw new InputError(`--start-from: run ${found.id} is no eval and no search. "lacuna runs" lists the runs.`);
}

/** A fact's passage if that still stands, and otherwise the nearest in words: a benchmark's row has none. */
function placer(corpus: Corpus, run: Run): (probe: Probe) => Promise<Passage> {
  let search: PassageSearch | undefined;
  const ids = new Set(corpus.ids([...Array(corpus.documentCount).keys()]));
  return async ({ fact, wordings }) => {
    const [key, document] = [passageOf(fact), documentOf(fact)];
    const own = document !== undefined && ids.has(document) ? corpus.document(document).passages : [];
    const text = [wordings[0].question, fact.answer, fact.evidence].join('\n');
    const known =
      (key === undefined ? undefined : corpus.passage(key)) ?? nearestFirst(text, own, (one) => one.text)[0];
    if (known) return known;
    search ??= await passageSearch(corpus, run);
    return search(text, 1)[0]!;
  };
}
