import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, realpath, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { codeOf, InputError } from '../errors.js';
import { explain } from './source.js';

export type Content = string | Uint8Array | Iterable<string> | AsyncIterable<string>;

export interface OutputOptions {
  /** `false` refuses a path that is taken. By default the file is replaced. */
  overwrite?: boolean;
  /** The command's input files, which are never replaced. */
  inputs?: readonly string[];
}

/** Refuses a path that `writeOutput` would refuse. Call it before long work. */
export async function checkOutput(path: string, { overwrite = true, inputs = [] }: OutputOptions = {}): Promise<void> {
  const status = await stat(path).catch((error: unknown) => {
    if (codeOf(error) !== 'ENOENT') throw explain(path, error);
  });
  if (!status) return;
  if (status.isDirectory()) throw new InputError(`${path}: this is a folder. Name a file to write.`);
  if (!status.isFile()) return;
  if (!overwrite) throw new InputError(`${path}: this file exists. Remove it, or choose another name.`);
  const inputPaths = await Promise.all(inputs.map((input) => realpath(input).catch(() => input)));
  if (inputPaths.includes(await realpath(path)))
    throw new InputError(`${path}: this is an input. Choose another name.`);
}

/** Writes a file whole or not at all, and makes the folders above it. */
export async function writeOutput(path: string, content: Content, options: OutputOptions = {}): Promise<void> {
  await checkOutput(path, options);
  const chunks = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
  const existing = await stat(path).catch(() => undefined);
  const target = existing?.isFile() ? await realpath(path) : path;
  const draft = join(dirname(target), `.${basename(target)}.${randomUUID().slice(0, 8)}.tmp`);
  try {
    // A device or pipe, such as /dev/stdout, must be written to and not replaced.
    if (existing && !existing.isFile()) return await pipeline(chunks, createWriteStream(path));
    await mkdir(dirname(target), { recursive: true });
    await pipeline(chunks, createWriteStream(draft, { mode: existing?.mode }));
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw error instanceof Error && 'syscall' in error ? explain(path, error) : error;
  }
}

export function jsonLines(rows: readonly unknown[]): string[] {
  return rows.map((row) => `${JSON.stringify(row)}\n`);
}
