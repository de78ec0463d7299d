import { z } from 'zod';
import { modelOptions } from '../models/settings.js';
import { countOption, pathOption } from '../options.js';
import type { Run } from '../runs/run.js';
import { DEFAULT_FALSE_ALARM_RATE, DEFAULT_MAX_EXAMPLES } from './fit-detector.js';
import { framingOptions } from './framing.js';
import { type FileInput, readAllInputs } from './inputs.js';
import { tracedModelOption } from './tracer.js';

/** What `ood fit` and `ood bench` share. */
export const exampleOptions = z.object({
  ...modelOptions.shape,
  ...framingOptions.shape,
  model: tracedModelOption,
  /** The file of in-distribution inputs. */
  id: pathOption,
  /** The field that holds the input, where it is not guessed. */
  textField: z.string().min(1).optional(),
  /** The share of in-distribution inputs that a conformal threshold flags. 0.05 by default. */
  falseAlarmRate: z.number().gt(0).max(0.5, 'expected a share up to 0.5, such as 0.05').optional(),
  /** A larger file of examples is sampled down to this many. */
  maxExamples: countOption.default(DEFAULT_MAX_EXAMPLES),
});

export function falseAlarmRateOf(settings: { falseAlarmRate?: number }): number {
  return settings.falseAlarmRate ?? DEFAULT_FALSE_ALARM_RATE;
}

/** A file's inputs, which must be the same when the run is resumed. */
export async function readPinned(run: Run, path: string, textField: string | undefined): Promise<FileInput[]> {
  const inputs = await readAllInputs(path, textField);
  run.pin(
    `The file ${path}`,
    inputs.map(({ text, answer }) => [text, answer]),
  );
  return inputs;
}
