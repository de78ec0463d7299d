import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import type { Model } from './model.js';

/** A model of the caller's own: a name and any of the capabilities. */
export type CustomModel = Pick<Model, 'name'> & Partial<Model>;

/** A name such as `hf:HuggingFaceTB/SmolLM2-135M-Instruct`, or a model of the caller's own. */
export type ModelSource = string | CustomModel;

export const DEFAULT_SUBJECT = 'hf:HuggingFaceTB/SmolLM2-360M-Instruct';
export const DEFAULT_EMBEDDER = 'hf:sentence-transformers/all-MiniLM-L6-v2';

/** Stands in the store for a model that was passed as an object, and so cannot be opened from there. */
export const CUSTOM_PREFIX = 'custom:';

export const modelOption = z
  .custom<ModelSource>(isModelSource, 'expected a model, such as hf:HuggingFaceTB/SmolLM2-135M-Instruct')
  .transform(withAbsoluteFolder);

export function isModelObject(value: unknown): value is Exclude<ModelSource, string> {
  if (typeof value !== 'object' || value === null) return false;
  return 'name' in value && Object.values(value).some((member) => typeof member === 'function');
}

/** How a source is written in the store. */
export function storedName(source: ModelSource): string {
  return typeof source === 'string' ? source : `${CUSTOM_PREFIX}${source.name}`;
}

/** The settings that are text, among which are the names of a run's models. */
export function namesIn(settings: object): string[] {
  return Object.values(settings)
    .flat()
    .filter((value) => typeof value === 'string');
}

function isModelSource(value: unknown): boolean {
  return typeof value === 'string' ? value !== '' : isModelObject(value);
}

function withAbsoluteFolder(source: ModelSource): ModelSource {
  const folder = typeof source === 'string' && source.startsWith('hf:') ? source.slice(3) : '';
  return folder !== '' && existsSync(folder) ? `hf:${resolve(folder)}` : source;
}
