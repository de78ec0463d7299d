import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../../digest.js';
import { InputError } from '../../errors.js';
import { asTrainable, type Model } from '../../models/model.js';
import type { ModelSource } from '../../models/source.js';
import { completeSettings } from '../../models/training.js';
import type { Run } from '../../runs/run.js';
import { type Framing, frame } from '../framing.js';
import type { Input } from '../inputs.js';
import { finalAnswer } from './correctness.js';

interface Tuning extends Framing {
  model: ModelSource;
  epochs: number;
  learningRate?: number;
}

/** The model with an adapter that is trained on these inputs. The same tuning is done once in a home. */
export async function tunedModel(run: Run, inputs: readonly Input[], tuning: Tuning): Promise<Model> {
  const examples = inputs
    .filter(({ text }) => text !== '')
    .map(({ text, answer, place }) => {
      if (answer === undefined) throw new InputError(`${place}: --tune needs an "answer" in each row of --id.`);
      return { prompt: frame(tuning, text), answer: `${tuning.chat ? '' : ' '}${finalAnswer(answer)}`, ends: true };
    });
  const base = asTrainable(await run.model('base', tuning.model));
  const settings = completeSettings({ learningRate: tuning.learningRate, seed: run.seed });
  const request = { ...settings, stages: [{ examples, epochs: tuning.epochs }] };
  const folder = join(run.store.home, 'tuned', digest(base.fingerprint, request).slice(0, 12));
  if (!existsSync(folder)) await base.train({ ...request, folder }, run);
  return run.model('subject', `hf:${folder}`);
}
