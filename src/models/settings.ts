import { z } from 'zod';

/** The options that every command with a model takes. */
export const modelOptions = z.object({
  /** The precision of local models. `auto` is bfloat16 where the hardware has it, and float32 elsewhere. */
  dtype: z.enum(['auto', 'float32', 'bfloat16']).default('auto'),
  /** Where local models run: `auto`, `cpu`, `mps`, `cuda` or `cuda:N`. */
  device: z
    .string()
    .regex(/^(auto|cpu|mps|cuda(:\d+)?)$/, 'expected auto, cpu, mps, cuda or cuda:N')
    .default('auto'),
  /** Lets a model repository run its own Python code. */
  trustRemoteCode: z.boolean().default(false),
  /** Asks `compat:` models by likelihood, through vLLM's prompt log-probabilities. */
  promptLogprobs: z.boolean().default(false),
});

export type ModelSettings = z.output<typeof modelOptions>;

/** The settings that change no answer, and so may differ when a run is resumed. */
export const ADJUSTABLE_SETTINGS: readonly string[] = ['device'];
