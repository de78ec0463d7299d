import { z } from 'zod';
import { askingOptions } from '../asking/options.js';
import { batchOptions } from '../models/batch/options.js';
import { modelOptions } from '../models/settings.js';
import { DEFAULT_SUBJECT, modelOption } from '../models/source.js';
import { argument, countOption, flag, overwriteOption, pathOption, toggle } from '../options.js';
import { capacityOptions } from '../repair/options.js';

export const showOptions = z.object({
  run: argument(z.string().default('last'), '[run]', 'the id of a run'),
});

const modelAgain = flag(modelOption.optional(), '<model>', 'the same again, if its name held a credential');

/** What may be given again. The schema of the run's own command checks it, beside the stored settings. */
export const resumeOptions = z.object({
  ...showOptions.shape,
  budget: flag(countOption.optional(), '<n>', 'a new budget of moves, for a run of games'),
  model: modelAgain,
  writer: modelAgain,
  checker: modelAgain,
  judge: modelAgain,
  embedder: modelAgain,
  wait: batchOptions.shape.wait,
  overwrite: overwriteOption,
  ...capacityOptions,
  ...modelOptions.shape,
});

export const regradeOptions = z.object({
  ...showOptions.shape,
  judge: flag(modelOption.optional(), '<model>', "a model, local or none (default: the run's own)"),
  grader: askingOptions.shape.grader,
  ...modelOptions.shape,
});

export const reportOptions = z.object({
  runs: argument(
    z.array(z.string().min(1)).default([]),
    '[runs...]',
    'the ids of runs; several are set side by side (default: last)',
  ),
  out: flag(pathOption.optional(), '<file>', 'the file to write (default: in the reports folder of --home)'),
  overwrite: overwriteOption,
});

export const dismissOptions = z.object({
  probes: argument(
    z.array(z.string().trim().toLowerCase()),
    '[probes...]',
    'ids from the report or from "lacuna export", or their first characters',
  ),
  reason: flag(z.string().trim().max(1000).optional(), '<text>', 'why they are bad'),
  undo: toggle('take the dismissals back'),
});

export const initOptions = z.strictObject({
  paths: argument(z.array(pathOption).min(1, 'name at least one file or folder'), '<paths...>', 'the documents'),
  model: flag(z.string().min(1).default(DEFAULT_SUBJECT), '<model>', 'the model or system under test'),
  writer: flag(
    z.string().min(1).default('cloze'),
    '<writer>',
    'what writes the questions: cloze, which is free, or a model',
  ),
  overwrite: toggle('replace a lacuna.yaml that is there'),
});

export const doctorOptions = z.object({
  install: toggle('set up the engine for local models now'),
});
