import { discoverJob } from '../discover/discover.js';
import { LimitReached } from '../errors.js';
import { resumeRun, startRun } from '../runs/job.js';
import type { Run } from '../runs/run.js';
import { defineNotes } from '../store/notes.js';
import { listRuns, makeNewest } from '../store/runs.js';
import type { Store } from '../store/store.js';
import type { RepairSettings } from './options.js';
import type { Discovery } from './settle.js';

/** The id of each later round's search, by the round's number. */
const searchNotes = defineNotes<string>('search');

/** Repeats the first search on the repaired model, with another seed, as a run of its own. Returns its id. */
export async function searchAgain(
  run: Run,
  { maxUsd, header, device }: RepairSettings,
  first: Discovery,
  model: string,
  round: number,
): Promise<string> {
  const { store, signal, onProgress, onNotice } = run;
  const options = {
    signal,
    onProgress,
    onNotice,
    home: store.home,
    header,
    device,
    ...(maxUsd !== undefined && { maxUsd }),
  };
  const begunId = searchNotes(store, run.id).get(String(round));
  // A search that was refused at its start has been deleted.
  const begun = listRuns(store).find(({ id }) => id === begunId);
  if (begun?.status === 'done') return begun.id;
  const adopt = (own: Store, id: string): void => {
    searchNotes(own, run.id).set(String(round), id);
    makeNewest(own, run.id);
  };
  const anew = { queue: undefined, startFrom: undefined, model, seed: first.seed + round - 1 };
  const search = begun
    ? await resumeRun(discoverJob, store, begun, options)
    : await startRun(discoverJob, { ...first.settings, ...options, ...anew } as never, adopt);
  if (search.status === 'stopped') throw new LimitReached(`The search ${search.run} was stopped by a limit.`);
  return search.run;
}
