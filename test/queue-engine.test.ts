import { expect, it, onTestFinished } from 'vitest';
import type { Model } from '../src/models/model.js';
import { openModel } from '../src/models/open.js';
import { modelOptions } from '../src/models/settings.js';
import { SMALL_MODEL } from './support/cli.js';
import { describeWithRedis, testRedis, testWorker } from './support/queue.js';

const open = async (options: object): Promise<Model> => {
  const model = await openModel(SMALL_MODEL, { settings: modelOptions.parse(options), use: 'language' });
  onTestFinished(model.close);
  return model;
};

describeWithRedis('a real model behind the queue', () => {
  it('gives the same text, likelihoods and hidden states, and only in the precision that was asked for', async () => {
    const { url: queue } = await testRedis();
    const local = await open({ dtype: 'float32' });
    await testWorker({ queue, model: SMALL_MODEL, dtype: 'float32' });
    const queued = await open({ queue });
    const resultsOf = async ({ fingerprint, generate, score, trace }: Model) => [
      fingerprint,
      await generate!([{ prompt: [{ role: 'user', content: 'Name a río.' }], maxTokens: 3 }]),
      await score!([{ context: 'The capital of France is', continuations: [' Paris', ' Rome'] }]),
      await trace!([{ prompt: 'Q: 2 + 2\nA:', maxTokens: 2 }]),
    ];
    expect(await resultsOf(queued)).toEqual(await resultsOf(local));
    await expect(open({ queue, dtype: 'bfloat16', queueWait: 0 })).rejects.toThrow(
      `They serve ${SMALL_MODEL} in float32.`,
    );
  });
});
