import { z } from 'zod';
import { checkOutput, writeOutput } from '../files/output.js';
import { countOption, pathOption } from '../options.js';
import type { RunOptions } from '../runs/job.js';
import { anonymise } from './anonymise.js';
import { readDomain, writeDomain } from './domain.js';
import { samplePuzzles } from './generator/sampler.js';
import { parseUnstored } from './load.js';
import { MAX_TASK_SIZE, taskLine } from './task.js';

export interface GenerateGamesOptions extends RunOptions {
  domain: string;
  out: string;
  /** Truths a task. 4 by default. */
  truths?: number;
  /** Actions a task. 6 by default. */
  actions?: number;
  /** 50 by default. */
  count?: number;
  /** How many truths survive. 1 by default. */
  validTruths?: number;
  /** The least optimal expected number of actions. */
  minOptimal?: number;
  /** Writes symbols for names, and the domain that goes with them as `<out>.domain.json`. */
  anonymise?: boolean;
}

export interface GeneratedGames {
  count: number;
  path: string;
  /** The domain file that the tasks belong to. */
  domain: string;
}

/** The size of the published easy tasks. */
export const EASY = { truths: 4, actions: 6, validTruths: 1, minOptimal: 0 };

const shape = {
  domain: pathOption,
  out: pathOption,
  truths: z.int().min(2).max(MAX_TASK_SIZE).default(EASY.truths),
  actions: countOption.max(MAX_TASK_SIZE).default(EASY.actions),
  count: countOption.max(100_000).default(50),
  validTruths: countOption.default(EASY.validTruths),
  minOptimal: z.number().min(0).default(EASY.minOptimal),
  anonymise: z.boolean().default(false),
};

/** Samples tasks from a domain, and writes them as JSON Lines. */
export async function generateGames(options: GenerateGamesOptions): Promise<GeneratedGames> {
  const settings = parseUnstored(shape, options);
  const inputs = [settings.domain];
  const domain = await readDomain(settings.domain);
  await checkOutput(settings.out, { inputs });
  let tasks = (await samplePuzzles(domain, settings, options)).map(({ task }) => task);
  let domainFile = settings.domain;
  if (settings.anonymise) {
    const anonymised = anonymise(domain, settings.seed);
    tasks = tasks.map(anonymised.translate);
    domainFile = `${settings.out.replace(/\.jsonl$/i, '')}.domain.json`;
    await writeDomain(domainFile, anonymised.domain, inputs);
  }
  await writeOutput(settings.out, tasks.map(taskLine), { inputs });
  return { count: tasks.length, path: settings.out, domain: domainFile };
}
