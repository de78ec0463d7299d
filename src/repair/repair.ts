import { isAbsolute } from 'node:path';
import { askerSettings } from '../asking/examiner.js';
import { InputError } from '../errors.js';
import { inputsIn } from '../files/check-output.js';
import { checkTraining } from '../models/model.js';
import type { ModelSource } from '../models/source.js';
import { type Job, startRun } from '../runs/job.js';
import type { Run } from '../runs/run.js';
import { withStore } from '../store/store.js';
import { readOwnData, runsOfTraining, type TrainingSet } from './data/training-set.js';
import { writeTrainingSet } from './data/write.js';
import { FactSource } from './fact-source.js';
import { withFilesNamed, withSuiteWritten } from './files.js';
import { type Claim, checkFolder, claimFolder, layoutOf } from './folder.js';
import { capacityOptions, type RepairOptions, type RepairSettings, repairOptions } from './options.js';
import { type Candidate, openCandidate } from './proof/candidate.js';
import { type Extras, loadExtras, noteEchoes } from './proof/extras.js';
import { examine } from './proof/proof.js';
import { searchAgain } from './rounds.js';
import { type Discovery, isDiscovery, settleOptions, taughtRunOf } from './settle.js';
import { type RepairSummary, roundNotes, summariseRepair } from './summary.js';
import { finishModel, trainRound, tunedEntry } from './train.js';
import { verifyRepair } from './verify.js';

const HOSTED_REMEDY = '--data-only writes the data to tune it elsewhere, and --verify then gives the proof.';

export const repairJob: Job<RepairSettings, RepairSummary> = {
  kind: 'repair',
  schema: repairOptions,
  adjustable: Object.keys(capacityOptions),
  summarise: summariseRepair,
  execute: (run, settings) =>
    settings.verify === undefined ? teach(run, settings) : verifyRepair(run, settings, settings.verify),
};

/** Teaches a model its gaps, a suite or documents, and measures what it has learned and what it has forgotten. */
export async function repair(given: RepairOptions): Promise<RepairSummary> {
  const options = await withFilesNamed(given);
  if (options.docs?.length) refuseHosted(options);
  const ready = await withSuiteWritten(options);
  return startRun(repairJob, await withStore(ready, (store) => settleOptions(store, ready)));
}

function refuseHosted({ model, dataOnly }: RepairOptions | RepairSettings): void {
  if (dataOnly || typeof model !== 'string' || model.startsWith('hf:')) return;
  throw new InputError(`${model} cannot be trained here. ${HOSTED_REMEDY}`);
}

async function teach(run: Run, settings: RepairSettings): Promise<void> {
  const { model, dataOnly, full, processes } = settings;
  const out = settings.out!;
  refuseHosted(settings);
  await checkFolder(out, claimOf(run, settings));
  const own = await readOwnData(run, settings);
  const extras = await loadExtras(run, settings);
  const source = await FactSource.open(run, settings);
  if (!dataOnly) checkTraining(await run.model('subject', model!), { full, processes }, HOSTED_REMEDY);

  const trainingSet = { source, own, facts: (await source?.addFacts({ own: own.examples })) ?? [] };
  await claimFolder(out, claimOf(run, settings));
  await (dataOnly ? writeTrainingSet(run, trainingSet, settings) : repairInRounds(run, settings, trainingSet, extras));
}

/**
 * Each round trains the original model afresh on the facts of all rounds so far. There is then one adapter, and
 * forgetting is held in check against the original and not against the round before.
 */
async function repairInRounds(run: Run, settings: RepairSettings, first: TrainingSet, extras: Extras): Promise<void> {
  const { source, own } = first;
  const out = settings.out!;
  const tunedName = `hf:${layoutOf(out)[tunedEntry(settings)]}`;
  // Shows a bad system prompt before a model is loaded.
  await askerSettings(run, settings);
  const open = async (role: string, name: ModelSource): Promise<Candidate> =>
    openCandidate(run, await run.model(role, name), settings);
  const openSubject = (): Promise<Candidate> => open('subject', settings.model!);
  const known = (await source?.findKnown((await openSubject()).examiner, first.facts)) ?? [];

  const rounds = roundNotes(run.store, run.id);
  let [round, trainingSet] = [1, first];
  if (!rounds.get('1')) rounds.set('1', { search: settings.run ?? null, curve: [], isTrained: false });
  for (;;) {
    // The folder holds the last round's model only, so a resumed run passes over the rounds that are behind it.
    if (!rounds.get(String(round + 1))) {
      const examination = { ...extras, known, facts: trainingSet.facts };
      await writeTrainingSet(run, trainingSet, settings);
      noteEchoes(run, extras, runsOfTraining(trainingSet));
      const subject = await openSubject();
      await examine(run, subject, examination, 0);
      await trainRound(run, settings, subject.model, trainingSet, round);
      await run.release(settings.model!);
      await examine(run, await open(`model of round ${round}`, tunedName), examination, round);
    }
    if (round === settings.rounds) break;

    await run.release(tunedName);
    const search = await searchAgain(run, settings, source!.taught as Discovery, tunedName, round + 1);
    const facts = await source!.addFacts({ search, round: round + 1, known, own: own.examples });
    if (facts.length === trainingSet.facts.length) {
      run.onNotice(`Round ${round + 1} found no new gap to train on, so the repair ends here.`);
      break;
    }
    [round, trainingSet] = [round + 1, { ...trainingSet, facts }];
    if (!rounds.get(String(round))) rounds.set(String(round), { search, curve: [], isTrained: false });
  }
  await finishModel(run, settings, await run.model(`model of round ${round}`, tunedName), trainingSet);
}

function claimOf({ id, store }: Run, settings: RepairSettings): Claim {
  const taught = settings.run ? taughtRunOf(store, settings.run) : undefined;
  const searched = !taught
    ? []
    : isDiscovery(taught)
      ? taught.settings.paths
      : taught.settings.benchmarks.filter(isAbsolute);
  return { run: id, overwrite: settings.overwrite, inputs: [...inputsIn(settings), ...searched, store.home] };
}
