// Runs llama.cpp's server, which is built apart from Lacuna, on a model that was converted to float32.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { GenerateRequest } from '../../src/models/model.js';
import { freePort } from '../../test/support/redis.js';

export interface LlamaJob {
  program: string;
  gguf: string;
  slots: number;
  flags: string[];
  requests: GenerateRequest[];
}

const TOKENS_A_SLOT = 512;

/** All requests are sent at once, after one that warms it up. Loading is left out. */
export async function runLlama({
  program,
  gguf,
  slots,
  flags,
  requests,
}: LlamaJob): Promise<{ texts: string[]; seconds: number }> {
  const port = await freePort();
  const settings = {
    model: gguf,
    host: '127.0.0.1',
    port,
    parallel: slots,
    'ctx-size': slots * TOKENS_A_SLOT,
    threads: process.env.LACUNA_THREADS ?? availableParallelism(),
    'cache-type-k': 'f32',
    'cache-type-v': 'f32',
  };
  const args = Object.entries(settings).flatMap(([flag, value]) => [`--${flag}`, String(value)]);
  const child = spawn(program, [...args, ...flags], { stdio: 'ignore' });
  const closed = once(child, 'close');
  const isUp = (): Promise<boolean> =>
    fetch(`http://127.0.0.1:${port}/health`).then(
      ({ ok }) => ok,
      () => false,
    );
  const write = async ({ prompt, maxTokens }: GenerateRequest): Promise<string> => {
    const body = JSON.stringify({ messages: prompt, max_tokens: maxTokens, temperature: 0, top_k: 1 });
    const reply = await fetch(`http://127.0.0.1:${port}/v1/chat/completions`, { method: 'POST', body });
    return ((await reply.json()) as { choices: [{ message: { content: string } }] }).choices[0].message.content;
  };
  try {
    while (!(await isUp())) {
      if (child.exitCode !== null) throw new Error(`${program} ended with ${child.exitCode}.`);
      await sleep(200);
    }
    await write({ prompt: [{ role: 'user', content: 'Hello' }], maxTokens: 2 });
    const start = performance.now();
    const texts = await Promise.all(requests.map(write));
    return { texts, seconds: (performance.now() - start) / 1000 };
  } finally {
    child.kill();
    await closed;
  }
}
