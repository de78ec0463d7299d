import { z } from 'zod';
import { askingOptions } from '../asking/options.js';
import { fileOptions } from '../files/read-options.js';
import { modelOptions } from '../models/settings.js';
import { modelOption } from '../models/source.js';
import { completeSettings } from '../models/training.js';
import { argument, countOption, flag, group, libraryOption, pathOption, shareOption, toggle } from '../options.js';
import type { RunOptions } from '../runs/job.js';

const [ADAPTER, FULL] = [completeSettings({}), completeSettings({ full: true })];

/** They change what is learned only by rounding, so a resume may set them anew. */
export const capacityOptions = group('Training', {
  processes: flag(
    countOption.max(64).default(1),
    '<n>',
    'train in this many processes, each on its share of the GPUs or threads',
  ),
  gradientCheckpointing: toggle('train in less memory and more time, without waiting for memory to run out'),
});

export const repairOptions = z.strictObject({
  run: argument(
    z.string().min(1).optional(),
    '[run]',
    'a search or eval whose gaps are taught, a suite, or a folder of documents (default: last, or none with --data or --docs)',
  ),
  suite: libraryOption(pathOption.optional(), 'the suite to teach, which `run` can name too'),
  out: flag(pathOption.optional(), '<dir>', 'the folder for the adapter, the facts and the training data'),
  overwrite: toggle('replace an earlier repair in that folder'),
  model: flag(
    modelOption.optional(),
    '<model>',
    "the model to train; with --verify, the tuned one (default: the run's subject)",
  ),
  ...group('Training data', {
    maxFacts: flag(countOption.optional(), '<n>', 'the most gaps to train on, in each round'),
    bestPaths: flag(
      countOption.optional(),
      '<n>',
      'teach the facts on so many paths of an mcts search, in place of its gaps',
    ),
    holdOut: flag(
      z.number().min(0).lt(1).optional(),
      '<share>',
      'gaps kept out of training (default: those beyond --max-facts, or 0.2; of a suite, none)',
    ),
    wordings: flag(countOption.max(100).default(10), '<n>', 'the most training wordings of a fact'),
    writer: flag(modelOption.optional(), '<model>', "rewords each fact, or none (default: a corpus run's writer)"),
    docs: flag(z.array(pathOption).default([]), '<paths...>', "documents to teach whole, or a suite's own"),
    allDocs: libraryOption(z.boolean().optional(), 'beside a suite, also teach the documents that it has no row for'),
    data: flag(z.array(pathOption).default([]), '<files...>', 'chat or question-and-answer files to train on too'),
    instructions: flag(pathOption.optional(), '<file>', 'such a file, for a second stage of training'),
    dataOnly: toggle('write the data for tuning elsewhere, and stop'),
    passages: flag(
      countOption.max(50).optional(),
      '<n>',
      'with --data-only, put this many retrieved passages in each prompt, some without the answer',
    ),
  }),
  ...group('Training', {
    epochs: flag(
      countOption.optional(),
      '<n>',
      'passes over the data (default: until the lessons that are set aside are learned)',
    ),
    learningRate: flag(
      z.number().positive().optional(),
      '<x>',
      `the peak learning rate (default: ${ADAPTER.learningRate}, with --full ${FULL.learningRate})`,
    ),
    rank: flag(countOption.max(1024).optional(), '<n>', `the adapter's rank (default: ${ADAPTER.rank})`),
    batchSize: flag(countOption.optional(), '<n>', `examples in a step (default: ${ADAPTER.batchSize})`),
    klWeight: flag(
      z.number().min(0).optional(),
      '<x>',
      `the weight of the term against forgetting (default: ${ADAPTER.klWeight})`,
    ),
    full: toggle('tune every weight, and write a whole model'),
    merge: toggle('also write a whole model with the adapter merged in'),
    rounds: flag(countOption.max(100).default(1), '<n>', 'discover and repair this many times'),
    detector: toggle('fit a detector of out-of-distribution inputs', true),
  }),
  ...capacityOptions,
  ...group('Proof', {
    known: flag(z.int().min(0).default(500), '<n>', 'known facts to measure forgetting on'),
    maxForgetting: flag(
      shareOption.lt(1, 'expected a share, such as 0.03 for 3 points').optional(),
      '<share>',
      'the gate: exit with 3 unless accuracy on known facts is shown to fall by no more, such as 0.03',
    ),
    test: flag(z.array(pathOption).default([]), '<files...>', 'your own questions, asked in chat before and after'),
    harm: toggle('look for harm to general knowledge, lettered questions and everyday replies', true),
    benchmark: flag(z.array(pathOption).default([]), '<files...>', 'also ask these before and after'),
    games: flag(
      z.union([z.boolean(), z.array(pathOption).min(1)]).default(false),
      '[domains...]',
      'also play reasoning games before and after',
    ),
    limit: flag(
      countOption.optional(),
      '<n>',
      'the most rows of a benchmark, test or check, and tasks of a game domain',
    ),
    verify: flag(z.string().min(1).optional(), '<run>', "give that run's proof for --model, which was tuned elsewhere"),
    base: flag(
      modelOption.optional(),
      '<model>',
      "with --verify, the model before tuning (default: the run's subject)",
    ),
  }),
  ...fileOptions.shape,
  ...askingOptions.shape,
  ...modelOptions.shape,
});

export type RepairOptions = z.input<typeof repairOptions> & RunOptions;
export type RepairSettings = z.output<typeof repairOptions>;
