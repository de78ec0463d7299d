import { InputError } from '../errors.js';
import type { Watcher } from '../progress.js';
import { parseHostedName } from './hosted/providers.js';
import type { Model } from './model.js';
import type { ModelSettings } from './settings.js';
import { CUSTOM_PREFIX, type CustomModel, type ModelSource } from './source.js';

export interface OpenOptions extends Watcher {
  settings: ModelSettings;
  /** Whether a language model or an embedding model is wanted. */
  use: 'language' | 'embedding';
}

/** Opens a model without cache or limits. Each provider's code is loaded only when it is named. */
export async function openModel(source: ModelSource, options: OpenOptions): Promise<Model> {
  if (typeof source !== 'string') return completeModel(source);
  if (source === 'lexical') return (await import('./lexical.js')).lexicalEmbedder;
  if (source.startsWith('hf:'))
    return (await import('./engine/local-model.js')).openLocalModel(source.slice(3), options);
  const hosted = parseHostedName(source);
  if (hosted) return (await import('./hosted/hosted-model.js')).openHostedModel(source, hosted, options);
  if (source.startsWith(CUSTOM_PREFIX)) {
    throw new InputError(`${source} was passed by a program. Resume the run from there, and pass the model again.`);
  }
  throw new InputError(`"${source}" names no model. Write hf:<repository or folder>.`);
}

function completeModel(custom: CustomModel): Model {
  const defaults = { fingerprint: `${CUSTOM_PREFIX}${custom.name}`, batchSize: 16, isLocal: false };
  return { ...defaults, ...custom, close: async () => {} };
}
