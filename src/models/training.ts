import { chunk } from '../lists.js';
import type { Watcher } from '../progress.js';
import { Random } from '../stats/random.js';
import type { Message, Prompt } from './prompt.js';

/**
 * Something to learn. `answer` is appended to `prompt` exactly as given, and the loss is on the answer alone; with
 * `ends`, the model also learns to stop there. In a conversation, the loss is on each of the assistant's turns.
 */
export type Example = { prompt: Prompt; answer: string; ends?: boolean } | { messages: Message[] };

export interface Stage {
  examples: Example[];
  epochs: number;
  /** Scales the learning rate for this stage. */
  pace?: number;
  /** Examples that are not taught. The stage winds down early once their answers are likely enough, or gain no more. */
  aside?: Example[];
}

export interface TrainingSettings {
  /** Tunes every weight, in place of a LoRA adapter. */
  full: boolean;
  rank: number;
  /** Where the adapter lies, as shares of the model's depth. The backward pass stops at its lower end. */
  layers: [from: number, to: number];
  learningRate: number;
  /** Examples in a step. */
  batchSize: number;
  /** Anchors in a step, for each example. */
  anchorRatio: number;
  /** The weight of the anchors' KL divergence beside the examples' cross-entropy. */
  klWeight: number;
  checkpointSeconds: number;
  seed: number;
}

export interface TrainRequest extends Partial<TrainingSettings> {
  /** Trained one after the other, each with its own rise and fall of the learning rate. */
  stages: Stage[];
  /** Texts on whose answers the model's predictions are to stay as they are. */
  anchors?: Example[];
  /** Where the result goes, to be opened as `hf:<folder>`. Whatever is there is replaced. */
  folder: string;
  /** The same request goes on from what it left in this folder. By default `<folder>-checkpoint`. */
  checkpoint?: string;
  /** Leaves the checkpoint to a caller that must first record the end of training, or lose it to a kill. */
  keepsCheckpoint?: boolean;
  /** Runs each block again in the backward pass, to save memory. Without it, that is done once memory runs out. */
  gradientCheckpointing?: boolean;
  /** How many processes share each step. Like the one before, it changes what is learned only by rounding. */
  processes?: number;
}

/** One step of the optimiser. Both losses are in nats for each token of an answer. */
export interface CurvePoint {
  loss: number;
  /** The KL divergence from the untrained model on the anchors. */
  drift: number;
  /** How many tokens the step read. */
  tokens: number;
  seconds: number;
}

export interface Trained {
  curve: CurvePoint[];
  /** Examples that were left out, for having no answer or being longer than the model's context. */
  skipped: number;
}

export interface TrainingWatcher extends Watcher {
  /** Gets the whole curve so far. */
  onCurve?: (curve: readonly CurvePoint[]) => void;
}

/** What a model whose weights are at hand can do. The model itself stays as it is. */
export interface Trainable {
  train(request: TrainRequest, watcher?: TrainingWatcher): Promise<Trained>;
  /** Throws if its devices cannot be shared among so many processes. */
  checkProcesses?(count: number): void;
  /** Writes the whole model to a folder, with its adapter merged in. */
  saveWhole(folder: string, watcher?: Watcher): Promise<void>;
}

/** The examples and anchors of a step, by their positions; the stages' examples are counted in one row. */
export interface Step {
  examples: number[];
  anchors: number[];
  learningRate: number;
  /** Whether it is of a stage that may end early, and whether that is considered after it. */
  mayStop?: boolean;
  checks?: boolean;
}

const WARM_UP_STEPS = 3;
/** With the winding down, every example is then shown twice. */
const EPOCHS_UNCHECKED = 4 / 3;
const [CHECKS, FEWEST_STEPS_BETWEEN_CHECKS] = [18, 5];

export function completeSettings(given: Partial<TrainingSettings>): TrainingSettings {
  const { full = false, rank = 64, layers = [0.2, 0.73], batchSize = 12, anchorRatio = 0.5, klWeight = 4 } = given;
  const { learningRate = full ? 5e-5 : 7e-4, checkpointSeconds = full ? 300 : 20, seed = 0 } = given;
  return { full, rank, layers, learningRate, batchSize, anchorRatio, klWeight, checkpointSeconds, seed };
}

/** In each stage the learning rate rises, holds, and falls to nothing over the second half. */
export function planSteps(stages: readonly Stage[], anchorCount: number, settings: TrainingSettings): Step[] {
  const random = new Random(settings.seed, 'training');
  const anchors = endlessly(anchorCount, random);
  let offset = 0;
  return stages.flatMap(({ examples, epochs, pace = 1, aside }) => {
    const positions = examples.map((_, index) => offset + index);
    offset += examples.length;
    const batches = Array.from({ length: epochs }, () => chunk(random.shuffle(positions), settings.batchSize)).flat();
    const between = Math.max(FEWEST_STEPS_BETWEEN_CHECKS, Math.round(batches.length / CHECKS));
    return batches.map((batch, step): Step => {
      const share = Math.min((step + 1) / Math.min(WARM_UP_STEPS, batches.length), 1, 2 * (1 - step / batches.length));
      const length = Math.min(anchorCount, Math.ceil(batch.length * settings.anchorRatio));
      const held = Array.from({ length }, () => anchors.next().value);
      const checks = (step + 1) * epochs >= EPOCHS_UNCHECKED * batches.length && (step + 1) % between === 0;
      const learningRate = settings.learningRate * pace * share;
      return { examples: batch, anchors: held, learningRate, ...(aside && { mayStop: true, checks }) };
    });
  });
}

function* endlessly(count: number, random: Random): Generator<number, never> {
  for (;;) yield* random.permutation(count);
}
