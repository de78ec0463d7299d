import { resolve } from 'node:path';
import { z } from 'zod';
import { countOption, flag, group, toggle } from '../options.js';
import type { Watcher } from '../progress.js';
import { queueOption } from './queue/address.js';

const AMOUNT = String.raw`\$?(\d+\.?\d*|\.\d+)`;
/** `0.15,0.6` or `gpt-4o-mini=0.15,0.6`: dollars for a million tokens of input and of output. */
export const PRICE_FORMAT = new RegExp(`^(?:(.+)=)? *${AMOUNT} *[,/:] *${AMOUNT} *$`);

/** A timer cannot wait longer than 24 days. */
const MAX_SECONDS = 2_000_000;

/** Whether `--request` holds the template itself, rather than a path. */
export function isInline(template: string): boolean {
  return /^\s*[{[]/.test(template);
}

function repeatable(pattern: RegExp, expected: string): z.ZodType<string[], string | string[]> {
  return z
    .union([z.string().transform((one) => [one]), z.array(z.string())])
    .refine((all) => all.every((one) => pattern.test(one)), `expected ${expected}`);
}

const DEVICES = 'auto, cpu, mps, cuda, cuda:N, or several to spread a model over, as cuda:0,cuda:1';

const templateOption = z
  .string()
  .min(1)
  .transform((template) => (isInline(template) ? template : resolve(template)));
const headerOption = repeatable(/^\s*[\w-]+\s*:/, '"Name: value"');
const priceOption = repeatable(PRICE_FORMAT, 'dollars for a million tokens in and out, as 0.15,0.6 or MODEL=0.15,0.6');
const minutesOption = z
  .number()
  .positive()
  .max(MAX_SECONDS / 60);

/** How a local model is loaded. */
export const engineOptions = z.object(
  group('Local models', {
    dtype: flag(
      z.enum(['auto', 'float32', 'bfloat16', 'int8']).default('auto'),
      '<type>',
      'the precision of local models',
    ),
    device: flag(
      z
        .string()
        .regex(/^(auto|cpu|mps|cuda|cuda:\d+(,cuda:\d+)*)$/, `expected ${DEVICES}`)
        .refine((names) => new Set(names.split(',')).size === names.split(',').length, 'a device is named twice')
        .default('auto'),
      '<device>',
      DEVICES,
    ),
    trustRemoteCode: toggle("let a model's repository run its own code"),
  }),
);

/** How an `exec:` or `http:` model is asked. */
export const systemOptions = z.object(
  group('exec: and http: models', {
    request: flag(templateOption.optional(), '<template>', 'JSON with "{{prompt}}" in it, or a file of such JSON'),
    response: flag(
      z.string().min(1).optional(),
      '<path>',
      'where the reply stands in the JSON, as in data.answer (default: guessed)',
    ),
    responseSources: flag(
      z.string().min(1).optional(),
      '<path>',
      'where its sources stand (default: sources, contexts or citations)',
    ),
    header: flag(headerOption.optional(), '<name: value>', 'a header for http:; repeatable'),
  }),
);

export const queueOptions = z.object(
  group('Many machines', {
    queue: flag(
      queueOption.optional(),
      '<url>',
      'have the workers of this Redis or Valkey server serve the models, as redis://host:6379',
    ),
    queueWait: flag(
      z.number().nonnegative().default(30),
      '<seconds>',
      'how long to wait for a worker, or for a lost queue',
    ),
  }),
);

export const timeOptions = z.object(
  group('Limits', {
    maxMinutes: flag(minutesOption.optional(), '<n>', 'stop after this long, ready to resume for as long again'),
  }),
);

/** The options that every command with a model takes. */
export const modelOptions = z.object({
  ...group('Limits', {
    maxUsd: flag(
      z.number().nonnegative().optional(),
      '<dollars>',
      'stop before the run, with all its resumes, could cost more',
    ),
  }),
  ...timeOptions.shape,
  ...group('Thinking', {
    thinking: flag(
      z.enum(['on', 'off']).optional(),
      '<on|off>',
      "whether the run's models think before they write a reply (default: each model's own way)",
    ),
  }),
  ...engineOptions.shape,
  ...group('Hosted models', {
    price: flag(
      priceOption.optional(),
      '<[model=]in,out>',
      'dollars for a million tokens; repeatable (default: a built-in table)',
    ),
    concurrency: flag(countOption.optional(), '<n>', 'the most calls to a model at once (default: adapts, up to 128)'),
    rpm: flag(z.number().min(0.1).optional(), '<n>', 'the most requests to a model in a minute'),
    tpm: flag(countOption.optional(), '<n>', 'the most tokens for a model in a minute'),
    retries: flag(z.int().nonnegative().default(8), '<n>', 'how often a failed call is tried again'),
    timeout: flag(z.number().positive().max(MAX_SECONDS).default(300), '<seconds>', 'how long one call may take'),
    tokenLimit: flag(countOption.optional(), '<n>', "the longest reply to ask of any of them, the writer's too"),
    fresh: toggle("use no other run's answers, for a server whose model has changed"),
    promptLogprobs: toggle("ask compat: models by likelihood, through vLLM's prompt log-probabilities"),
  }),
  ...systemOptions.shape,
  ...queueOptions.shape,
});

export type ModelSettings = z.output<typeof modelOptions>;

/** The settings that change no answer, and so may differ when a run is resumed. */
export const ADJUSTABLE_SETTINGS: readonly string[] = [
  'device',
  'header',
  'price',
  'maxUsd',
  'maxMinutes',
  'concurrency',
  'rpm',
  'tpm',
  'retries',
  'timeout',
  'queue',
  'queueWait',
  'wait',
  'overwrite',
];

export interface OpenOptions extends Watcher {
  settings: ModelSettings;
  /** What sort of model is wanted. One for entailment is small, and never goes through a queue. */
  use: 'language' | 'embedding' | 'entailment';
  /** With a queue: whether a model that no worker serves is opened here, rather than waited for. */
  mayRunHere?: boolean;
  /** Takes the network's place for a hosted model. */
  fetch?: typeof fetch;
}
