import type { Watcher } from '../../progress.js';
import type { Call, Capabilities, Capability, GenerateRequest, Model, RequestOf, ResultOf } from '../model.js';
import type { OpenOptions } from '../settings.js';
import { likelyTokens } from '../size.js';
import { THINKING_TOKENS, type ThinkingSettings } from '../thinking.js';
import type { Operate } from './engine.js';
import { engine } from './engine.js';
import { halving } from './halving.js';
import { joining } from './joining.js';
import { describePlace, findGpu, type Place } from './machine.js';
import type { EngineEvent } from './process.js';
import { trainable } from './train.js';

interface Description extends Place, Pick<Model, 'queryPrompt' | 'obstacles'> {
  weights: string;
  /** How the model's own files change the way in which it is read. */
  readings: string[];
}

/** Enough for the engine to sort and pack, and few enough that scores are committed every few seconds. */
const BATCH_SIZES = { language: 32, embedding: 256, entailment: 32 };
const GPU_BATCH_FACTOR = 8;
/**
 * The engine begins a reply whenever another ends, so it is slow only for the last few of a request. Batches are joined
 * up to so many tokens of prompts, which is about 200 short questions.
 */
const JOINED_TOKENS = 12_000;

let handles = 0;
const lastTold = new WeakMap<object, string>();

/** Loads a repository of the Hugging Face Hub, or a folder, in the engine. */
export async function openLocalModel(name: string, { settings, use, ...watcher }: OpenOptions): Promise<Model> {
  const { dtype, device, trustRemoteCode } = settings;
  const model = { handle: ++handles, name, use, dtype, device, trustRemoteCode };
  const operate: Operate = (operation, parameters, options) =>
    engine.request({ operation, model, arguments: parameters }, options);
  const close = (): Promise<void> => engine.release({ operation: 'unload', model });

  engine.hold();
  try {
    watcher.onProgress?.({ phase: `Loading ${name}` });
    const loaded = await operate<Description>('describe', {}, watcher);
    // Where an embedder runs is worth a line only if there was a choice.
    if (use === 'language' || (await findGpu())) {
      tellOnce(`Local models run ${await describePlace(loaded, device)}.`, watcher);
    }
    const factor = loaded.device === 'cpu' ? 1 : GPU_BATCH_FACTOR;
    const call = <C extends Capability>(capability: C): Call<C> =>
      halving((requests: RequestOf<C>[], options) => {
        const onEvent = ({ done }: EngineEvent): void => options?.onReplies?.(Number(done), requests.length);
        return operate<ResultOf<C>[]>(capability, { requests }, { ...options, onEvent });
      });
    const alone = call('generate');
    const joined = joining(alone, { most: factor * JOINED_TOKENS, sizeOf: (some) => likelyTokens(some).inputTokens });
    // Urgent calls lead to further ones, which a resume would make at other moments.
    const generate: Call<'generate'> = (requests, options) =>
      (options?.isUrgent ? alone : joined)(
        requests.map((request) => withRoom(request, settings)),
        options,
      );
    const capabilities: Capabilities = {
      language: { generate, score: call('score'), trace: call('trace') },
      embedding: { embed: call('embed') },
      entailment: { entail: call('entail') },
    }[use];
    const fingerprint = ['hf', loaded.weights, loaded.dtype, ...loaded.readings].join(':');
    return {
      name: `hf:${name}`,
      fingerprint,
      batchSize: factor * BATCH_SIZES[use],
      isLocal: true,
      queryPrompt: loaded.queryPrompt,
      obstacles: loaded.obstacles,
      ...capabilities,
      ...(use === 'language' && trainable(operate, fingerprint, { model, loaded })),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

/** A model that is left to its own way may think. A limit that was set for thinking, or by the user, has its room. */
function withRoom(
  request: GenerateRequest,
  { maxReplyTokens }: ThinkingSettings,
): GenerateRequest & { thinkingTokens: number } {
  const hasRoom = request.thinking !== undefined || request.maxTokens === maxReplyTokens;
  return { ...request, thinkingTokens: hasRoom ? 0 : THINKING_TOKENS };
}

/** A run opens several models. */
function tellOnce(notice: string, { onNotice }: Watcher): void {
  if (!onNotice || lastTold.get(onNotice) === notice) return;
  lastTold.set(onNotice, notice);
  onNotice(notice);
}
