import { InputError } from '../errors.js';
import { chunk } from '../lists.js';
import type { Watcher } from '../progress.js';
import type { Prompt } from './prompt.js';
import type { Trainable, TrainRequest } from './training.js';

/** What one request consumed. `usd` is absent when the price is unknown. */
export interface Spend {
  inputTokens: number;
  outputTokens: number;
  /** The parts of the input that the provider read from its prompt cache, and wrote to it. */
  cacheReadTokens?: number;
  cacheWriteTokens?: number;
  usd?: number;
}

export interface Result {
  usage: Spend;
  /** Why this one request has no result. A failed request is never cached and never graded. */
  error?: string;
}

export interface GenerateRequest {
  prompt: Prompt;
  maxTokens: number;
  /** 0, the default, is greedy. */
  temperature?: number;
  topP?: number;
  stop?: string[];
  /** A local model ends a reply that has come to match this regular expression from its start. Others ignore it. */
  enough?: string;
  /** Seeds the sampling, and keeps repeats of one prompt apart in the cache. */
  seed?: number;
  /** A JSON Schema that the reply should follow. Not every model enforces it. */
  schema?: Record<string, unknown>;
  /** Whether the model thinks before it replies, within `maxTokens`. Absent, the model has its own way. */
  thinking?: boolean;
}

export interface Generation extends Result {
  text: string;
  finish: 'stop' | 'length' | 'refused' | 'failed';
  /** What a retrieval system says that it used: ids, paths, URLs or text. */
  sources?: string[];
}

/** Each continuation is appended to the context exactly as given: no space is added. */
export interface ScoreRequest {
  context: Prompt;
  continuations: string[];
}

export interface Scores extends Result {
  /** For each continuation, the natural logarithm of its probability after the context. */
  logProbs: number[];
}

export interface Embedding extends Result {
  /** Of length 1. */
  vector: Float32Array;
}

/** A greedy reply, for the sake of what happens inside the model. */
export interface TraceRequest {
  prompt: Prompt;
  maxTokens: number;
  /** How many times to read the reply again with dropout switched on. */
  dropoutPasses?: number;
}

export interface Trace extends Result {
  text: string;
  /** Each layer's hidden state, averaged over the prompt's tokens. */
  promptStates: Float32Array[];
  /** Each layer's mean over the states that produced the reply's tokens. The end token counts, so there is always one. */
  replyStates: Float32Array[];
  /** Of each token of the reply. */
  logProbs: number[];
  /** `logProbs` again, for each pass with dropout. Absent when the model has none. */
  dropoutLogProbs?: number[][];
}

export interface EntailRequest {
  premise: string;
  hypothesis: string;
}

export interface Entailment extends Result {
  /** That the hypothesis follows from the premise. */
  probability: number;
}

interface Signatures {
  generate: [GenerateRequest, Generation];
  score: [ScoreRequest, Scores];
  embed: [string, Embedding];
  trace: [TraceRequest, Trace];
  entail: [EntailRequest, Entailment];
}

export type Capability = keyof Signatures;
export type RequestOf<C extends Capability> = Signatures[C][0];
export type ResultOf<C extends Capability> = Signatures[C][1];

export interface CallOptions extends Watcher {
  /** False for results that the caller keeps itself. It does so in a shared transaction, with their cost. */
  cache?: boolean;
  /** Goes ahead of the calls that wait, because more work depends on it. */
  isUrgent?: boolean;
  /** Told how far a local model has come with the batch that it is writing. */
  onReplies?: (done: number, total: number) => void;
}

/** Takes a batch, and returns one result a request in the same order. */
export type Call<C extends Capability> = (requests: RequestOf<C>[], options?: CallOptions) => Promise<ResultOf<C>[]>;

export type Capabilities = { [C in Capability]?: Call<C> };

/** A model is a name and a set of capabilities. */
export interface Model extends Capabilities, Partial<Trainable> {
  /** As the user would write it. Never holds a key. */
  readonly name: string;
  /** Changes whenever the same request could get another result: other weights, another precision, another server. */
  readonly fingerprint: string;
  /** How many requests are best sent in one call. Calls may overlap; a model queues what it cannot serve at once. */
  readonly batchSize: number;
  /** The most calls to have under way at once, unless the user says otherwise. */
  readonly concurrency?: number;
  /** For a model behind a queue: how many calls its workers take at once just now. They time each call themselves. */
  readonly places?: () => number;
  /** True when it may change while its fingerprint does not. No run then uses the answers that another got. */
  readonly isVolatile?: boolean;
  /** True for a whole system, such as a retrieval bot, which takes what a person would type and no instructions. */
  readonly isSystem?: boolean;
  /** What an embedder wants before a text that is a query, rather than a document. */
  readonly queryPrompt?: string;
  /** Why a local model cannot be trained whole, or given an adapter. */
  readonly obstacles?: Record<'full' | 'adapter', string | null>;
  /** Whether it runs in the engine, and so costs time but no money. */
  readonly isLocal: boolean;
  close(): Promise<void>;
}

export type ModelWith<C extends Capability> = Model & Required<Pick<Capabilities, C>>;

const CAPABILITIES: Record<Capability, string> = {
  generate: 'write replies',
  score: 'give the likelihood of a text',
  embed: 'embed text',
  trace: 'show its hidden states, as a local hf: model can',
  entail: 'say whether one text follows from another',
};

export const CAPABILITY_NAMES = Object.keys(CAPABILITIES) as Capability[];

/** Refuses a model that lacks a capability, before anything is spent. `purpose` is such as "the embedder". */
export function withCapability<C extends Capability>(model: Model, capability: C, purpose: string): ModelWith<C> {
  if (model[capability]) return model as ModelWith<C>;
  throw new InputError(`${model.name} cannot be ${purpose}, because it cannot ${CAPABILITIES[capability]}.`);
}

/** Refuses a model whose weights are out of reach. `remedy` says what to do with such a model. */
export function asTrainable(
  model: Model,
  remedy = 'Name a local one, as hf:<repository or folder>.',
): Model & Trainable {
  if (model.train && model.saveWhole) return model as Model & Trainable;
  if (model.places && model.isLocal) throw new InputError('Training does not go through a queue. Pass --queue none.');
  throw new InputError(`${model.name} cannot be trained here. ${remedy}`);
}

/** Refuses a model that cannot be trained in this way, before anything is asked of it. */
export function checkTraining(model: Model, { full, processes = 1 }: Partial<TrainRequest>, remedy?: string): void {
  const obstacle = asTrainable(model, remedy).obstacles?.[full ? 'full' : 'adapter'];
  if (obstacle) throw new InputError(obstacle);
  model.checkProcesses?.(processes);
}

export type Middleware = <C extends Capability>(capability: C, call: Call<C>) => Call<C>;

/** The same model, with each of its capabilities passed through `middleware`. */
export function wrap(model: Model, middleware: Middleware): Model {
  const wrapped: Capabilities = {};
  const add = <C extends Capability>(capability: C, source: Capabilities): void => {
    const call: Call<C> | undefined = source[capability];
    if (call) Object.assign(wrapped, { [capability]: middleware(capability, call) });
  };
  for (const capability of CAPABILITY_NAMES) add(capability, model);
  return { ...model, ...wrapped };
}

/** The call of a model that takes one request at a time. */
export function oneByOne<Request, Output>(
  answer: (request: Request, signal?: AbortSignal) => Promise<Output>,
): (requests: Request[], options?: CallOptions) => Promise<Output[]> {
  return (requests, options) => Promise.all(requests.map((request) => answer(request, options?.signal)));
}

/** How many requests keep a model busy: a batch, or one for each worker that serves it. */
export function fullLoad(model: Model): number {
  return model.batchSize * (model.places?.() ?? 1);
}

/** Starts every batch at once. A failure is thrown only when all have ended, so that no finished work is lost. */
export async function inBatches<Item, Output>(
  items: readonly Item[],
  size: number,
  work: (batch: Item[]) => Promise<Output[]>,
): Promise<Output[]> {
  const settled = await Promise.allSettled(chunk(items, size).map((batch) => work(batch)));
  return settled.flatMap((batch) => {
    if (batch.status === 'rejected') throw batch.reason;
    return batch.value;
  });
}
