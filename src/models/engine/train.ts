import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { digest } from '../../digest.js';
import { ModelError } from '../../errors.js';
import {
  type CurvePoint,
  completeSettings,
  type Example,
  planSteps,
  type Trainable,
  type Trained,
  type TrainingSettings,
  type TrainingWatcher,
  type TrainRequest,
} from '../training.js';
import type { Operate } from './engine.js';
import { EngineKeepsDying, type EngineWatcher } from './engine.js';
import { inProcesses, type Joining, type Sharing, shareDevices } from './processes.js';

interface Attempt {
  ending: 'done' | 'out-of-memory' | 'not-finite';
  skipped: number;
}

/** A model as requests name it, and what the engine made of that. */
interface Opened {
  model: { device: string };
  loaded: Sharing & { dtype: string };
}

type Plan = TrainingSettings & { key: string; folder: string; checkpoint: string };

type Start = (plan: object, processes: number, watcher: EngineWatcher) => Promise<Attempt>;

/** How much is read at once, as a share of the usual. Each is tried when memory ran out on the one before. */
const ROW_SHARES = [1, 1 / 4, 1 / 16, 1 / 256];

export function trainable(operate: Operate, fingerprint: string, { model, loaded }: Opened): Trainable {
  const start: Start = async (plan, processes, watcher) => {
    if (processes === 1) return operate('train', { plan }, watcher);
    const devices = shareDevices(processes, model.device, loaded);
    // Each process loads its own copy, and needs the room. The next request loads this one again.
    await operate('unload', {}, watcher);
    watcher.onProgress?.({ phase: `Starting ${processes} processes` });
    const messageOf = (joining: Joining): object => ({
      operation: 'train',
      model: { ...model, dtype: loaded.dtype, device: devices[joining.rank] },
      arguments: { plan, joining },
    });
    return inProcesses<Attempt>(processes, messageOf, ({ ending }) => ending === 'out-of-memory', watcher);
  };
  return {
    train: (request, watcher = {}) => train(start, planOf(request, fingerprint), request, watcher),
    checkProcesses: (count) => void (count > 1 && shareDevices(count, model.device, loaded)),
    saveWhole: (folder, watcher) => operate('export', { folder }, watcher),
  };
}

/** What is learned. A checkpoint goes on under the same `key`, however the work is then shared out. */
export function planOf(request: TrainRequest, fingerprint: string): Plan {
  const { stages, anchors = [], folder, checkpoint = `${folder}-checkpoint` } = request;
  const settings = completeSettings(request);
  const steps = planSteps(stages, anchors.length, settings);
  const examples = stages.flatMap((stage) => stage.examples);
  const aside = stages.flatMap((stage) => stage.aside ?? []).flatMap(toTexts);
  const work = { ...settings, steps, examples: examples.map(toTexts), anchors: anchors.map(toTexts), aside };
  return { ...work, key: digest(fingerprint, work), folder, checkpoint };
}

async function train(start: Start, plan: Plan, request: TrainRequest, watcher: TrainingWatcher): Promise<Trained> {
  const { processes = 1 } = request;
  const curve: CurvePoint[] = [];
  const onEvent = (event: object): void => {
    const { curve: points, done, steps: total } = event as { curve: CurvePoint[]; done: number; steps: number };
    curve.length = done - points.length;
    for (const point of points) curve.push(point);
    watcher.onCurve?.(curve);
    watcher.onProgress?.({
      phase: 'Training',
      done,
      total,
      detail: `loss ${curve.at(-1)!.loss.toFixed(2)}`,
    });
  };

  const tries = ROW_SHARES.map((rowShare) => ({ rowShare, gradientCheckpointing: true }));
  if (!request.gradientCheckpointing) tries.unshift({ rowShare: 1, gradientCheckpointing: false });
  for (const [at, saving] of tries.entries()) {
    const means = saving.rowShare < 1 ? 'smaller batches' : 'gradient checkpointing';
    if (at > 0) watcher.onNotice?.(`Training ran out of memory. Trying again with ${means}.`);
    const attempt = start({ ...plan, ...saving, isLastTry: at === tries.length - 1 }, processes, {
      ...watcher,
      onEvent,
    });
    const { ending, skipped } = await attempt.catch(asOutOfMemory);
    if (ending === 'done') {
      if (!request.keepsCheckpoint) await rm(plan.checkpoint, { recursive: true, force: true });
      return { curve, skipped };
    }
    if (ending === 'not-finite') throw notFinite(curve.length + 1, plan.checkpoint);
  }
  const remedies = [
    plan.full ? 'no --full' : '--dtype bfloat16',
    ...(processes > 1 ? ['fewer --processes'] : []),
    'several GPUs in --device',
    'shorter examples',
  ];
  throw new ModelError(
    `Training ran out of memory even with one example at a time. Try ${remedies.join(', ')} or a smaller model.`,
  );
}

/** On a CPU the system kills a process that takes too much. */
function asOutOfMemory(error: unknown): Attempt {
  if (error instanceof EngineKeepsDying) return { ending: 'out-of-memory', skipped: 0 };
  throw error;
}

function notFinite(step: number, checkpoint: string): ModelError {
  const kept = existsSync(checkpoint) ? `The last checkpoint is in ${checkpoint}.` : 'No checkpoint was due yet.';
  return new ModelError(
    `Training stopped at step ${step}, where the loss was not finite. ${kept} ` +
      'Start again with a lower --learning-rate, or with --dtype float32.',
  );
}

/** The turns of a conversation stay in one step, where the engine reads what they share once. */
function toTexts(example: Example): Example[] {
  if (!('messages' in example)) return [example];
  return example.messages.flatMap(({ role, content }, turn) =>
    role === 'assistant' && turn > 0 ? [{ prompt: example.messages.slice(0, turn), answer: content, ends: true }] : [],
  );
}
