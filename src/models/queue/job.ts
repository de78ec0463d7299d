import { z } from 'zod';
import type { GenerateRequest, ScoreRequest, TraceRequest } from '../model.js';

export const KEY_PREFIX = 'lacuna:jobs';

const message = z.strictObject({ role: z.enum(['system', 'user', 'assistant']), content: z.string() });
const prompt = z.union([z.string(), z.array(message)]);
const count = z.int().nonnegative();

/** Fails to compile when a request gains a field that a worker would refuse. */
type Fields<Request> = Record<keyof Request, z.ZodType>;

const generate = z.strictObject({
  prompt,
  maxTokens: count,
  temperature: z.number().optional(),
  topP: z.number().optional(),
  stop: z.array(z.string()).optional(),
  enough: z.string().optional(),
  seed: z.number().optional(),
  schema: z.record(z.string(), z.unknown()).optional(),
  thinking: z.boolean().optional(),
} satisfies Fields<GenerateRequest>);
const score = z.strictObject({ context: prompt, continuations: z.array(z.string()) } satisfies Fields<ScoreRequest>);
const trace = z.strictObject({
  prompt,
  maxTokens: count,
  dropoutPasses: count.optional(),
} satisfies Fields<TraceRequest>);

const envelope = {
  /** The id of the connection that waits for the reply. */
  from: z.uuid(),
  /** In seconds, from when a worker begins. Only a hosted model keeps to it. */
  timeout: z.number().positive(),
};

/** One attempt at one call. It holds text and numbers for the model, and nothing that names a model, file or command. */
export const jobSchema = z.discriminatedUnion('capability', [
  z.strictObject({ ...envelope, capability: z.literal('generate'), requests: z.array(generate) }),
  z.strictObject({ ...envelope, capability: z.literal('score'), requests: z.array(score) }),
  z.strictObject({ ...envelope, capability: z.literal('embed'), requests: z.array(z.string()) }),
  z.strictObject({ ...envelope, capability: z.literal('trace'), requests: z.array(trace) }),
]);

export type QueueJob = z.output<typeof jobSchema>;
