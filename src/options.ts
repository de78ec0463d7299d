import { resolve } from 'node:path';
import { z } from 'zod';
import { InputError } from './errors.js';

/** A path that is made absolute, so that a run resumes from any folder. */
export const pathOption = z
  .string('expected a path')
  .min(1)
  .transform((path) => resolve(path));

export const countOption = z.int().positive();

export const shareOption = z.number().min(0).max(1);

/** The flag that stands for an option: `maxUsd` is `--max-usd`. */
export function flagOf(option: string): string {
  return `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** Checks a caller's options and fills in the defaults. */
export function parseOptions<Schema extends z.ZodType>(schema: Schema, options: unknown): z.output<Schema> {
  const parsed = schema.safeParse(options);
  if (parsed.success) return parsed.data;
  throw new InputError(parsed.error.issues.map(describeIssue).join('\n'));
}

function describeIssue(issue: z.core.$ZodIssue): string {
  const [option] = issue.path;
  return option === undefined ? issue.message : `${flagOf(String(option))}: ${issue.message}`;
}
