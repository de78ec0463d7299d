import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { writeOutput } from '../files/output.js';
import { asTrainable, type Model, withCapability } from '../models/model.js';
import { type CurvePoint, completeSettings } from '../models/training.js';
import { fewestExamples, fitDetector } from '../ood/fit-detector.js';
import type { Run } from '../runs/run.js';
import { Random } from '../stats/random.js';
import { sum } from '../stats/sums.js';
import { drawAnchors } from './data/anchors.js';
import { questionsOf, stagesOf, type TrainingSet } from './data/training-set.js';
import { type Layout, layoutOf } from './folder.js';
import type { RepairSettings } from './options.js';
import { outputNotes, roundNotes } from './summary.js';

const DETECTOR_EXAMPLES = 150;
const STEPS_BETWEEN_RECORDS = 10;

export function tunedEntry({ full }: RepairSettings): keyof Layout {
  return full ? 'model' : 'adapter';
}

/** Trains the subject on everything so far, unless the run has done so in this round. */
export async function trainRound(
  run: Run,
  settings: RepairSettings,
  subject: Model,
  trainingSet: TrainingSet,
  round: number,
): Promise<void> {
  const layout = layoutOf(settings.out!);
  const folder = layout[tunedEntry(settings)];
  const rounds = roundNotes(run.store, run.id);
  const record = rounds.get(String(round))!;
  const dropCheckpoint = (): Promise<void> => rm(layout.checkpoint, { recursive: true, force: true });
  if (record.isTrained && existsSync(folder)) return dropCheckpoint();

  const { full, rank, learningRate, batchSize, klWeight, processes, gradientCheckpointing } = settings;
  const request = {
    full,
    rank,
    learningRate,
    batchSize,
    klWeight,
    processes,
    gradientCheckpointing,
    seed: run.seed,
    folder,
    checkpoint: layout.checkpoint,
    keepsCheckpoint: true,
  };
  const onCurve = (curve: readonly CurvePoint[]): void => {
    if (curve.length % STEPS_BETWEEN_RECORDS === 0) rounds.set(String(round), { ...record, curve: [...curve] });
  };
  const stages = stagesOf(trainingSet, settings);
  const showings =
    completeSettings({}).anchorRatio * sum(stages.map(({ examples, epochs }) => examples.length * epochs));
  const anchors = await drawAnchors(
    { ...trainingSet, subject: withCapability(subject, 'generate', 'trained'), showings },
    new Random(run.seed, 'anchors'),
    run,
  );
  const { curve, skipped } = await asTrainable(subject).train({ ...request, stages, anchors }, { ...run, onCurve });
  if (skipped > 0)
    run.onNotice(`${skipped} examples were left out, for being empty or longer than the model's context.`);
  const rows = curve.map(({ loss, drift, tokens }, step) => `${step + 1},${loss},${drift},${tokens}\n`);
  await writeOutput(layout.curve, ['step,loss,drift,tokens\n', ...rows]);
  run.store.transaction(() => {
    rounds.set(String(round), { ...record, curve, isTrained: true });
    outputNotes(run.store, run.id).set(tunedEntry(settings), folder);
  });
  await dropCheckpoint();
}

/** Writes what comes with the last round's model: its merged weights and its detector. */
export async function finishModel(
  run: Run,
  settings: RepairSettings,
  tuned: Model,
  trainingSet: TrainingSet,
): Promise<void> {
  const layout = layoutOf(settings.out!);
  const outputs = outputNotes(run.store, run.id);
  if (settings.merge && !outputs.get('model')) {
    run.onProgress({ phase: 'Merging' });
    await asTrainable(tuned).saveWhole(layout.model, run);
    outputs.set('model', layout.model);
  }
  if (!settings.detector || outputs.get('detector')) return;
  const inside = questionsOf(trainingSet);
  if (inside.length < fewestExamples()) {
    run.onNotice(`No detector was fitted: that takes ${fewestExamples()} questions, and there are ${inside.length}.`);
    return;
  }
  await fitDetector(run, { model: tuned, inside, out: layout.detector, maxExamples: DETECTOR_EXAMPLES });
  outputs.set('detector', layout.detector);
}
