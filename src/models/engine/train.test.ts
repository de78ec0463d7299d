import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { SMALL_MODEL } from '../../../test/support/cli.js';
import { scratch } from '../../../test/support/scratch.js';
import { asTrainable, type Model } from '../model.js';
import { openModel } from '../open.js';
import { modelOptions } from '../settings.js';
import type { TrainRequest } from '../training.js';
import type { Operate } from './engine.js';
import { EngineKeepsDying } from './engine.js';
import { trainable } from './train.js';

const open = (name: string) => openModel(name, { settings: modelOptions.parse({ dtype: 'float32' }), use: 'language' });
const ZORB = { prompt: 'Zorb lives in', answer: ' Oslo' };
const QUAX = { prompt: 'Quax plays the', answer: ' tuba' };

async function logProb(model: Model, { prompt, answer }: typeof ZORB) {
  return (await model.score!([{ context: prompt, continuations: [answer] }]))[0]!.logProbs[0]!;
}

function request(example = ZORB, settings: Partial<TrainRequest> = {}): TrainRequest {
  const stages = [{ examples: [example], epochs: 4 }];
  return { stages, folder: join(scratch(), 'adapter'), layers: [0.8, 0.85], rank: 8, learningRate: 0.02, ...settings };
}

describe('training in the engine', () => {
  let base: ReturnType<typeof asTrainable>;
  beforeAll(async () => {
    base = asTrainable(await open(SMALL_MODEL));
  });
  afterAll(() => base.close());

  it('writes adapters that PEFT loads, stacks a second on the first, and leaves the model alone', async () => {
    const before = await logProb(base, ZORB);
    const first = request();
    const { curve } = await base.train(first);
    expect(curve[0]!.loss).toBeCloseTo(-before, 3);
    expect(await logProb(base, ZORB)).toBe(before);

    const once = asTrainable(await open(`hf:${first.folder}`));
    const second = request(QUAX, { anchors: [ZORB], layers: [0.83, 0.9] });
    await once.train(second);
    const twice = await open(`hf:${second.folder}`);
    const scores = [await logProb(once, ZORB), await logProb(twice, ZORB), await logProb(twice, QUAX)];
    await Promise.all([once.close(), twice.close()]);
    expect(Math.min(...scores)).toBeGreaterThan(-1);
    expect(JSON.parse(readFileSync(join(second.folder, 'adapter_config.json'), 'utf8'))).toMatchObject({
      base_model_name_or_path: SMALL_MODEL.slice(3),
      r: 16,
    });
  });

  it('stops at a loss that is not finite, and goes on from the checkpoint that it kept', async () => {
    const sound = { examples: [ZORB], epochs: 1 };
    const wild = request(ZORB, { stages: [sound, { ...sound, pace: 1e38 }, sound], checkpointSeconds: 0 });
    await expect(base.train(wild)).rejects.toThrow(/step 3, where the loss was not finite. The last checkpoint is in/);
    expect(existsSync(`${wild.folder}-checkpoint/adapter_model.safetensors`)).toBe(true);
    expect(existsSync(wild.folder)).toBe(false);

    const lengths: number[] = [];
    await expect(base.train(wild, { onCurve: (curve) => lengths.push(curve.length) })).rejects.toThrow(/step 3/);
    expect(lengths).toEqual([2]);
  });
});

describe('running out of memory', () => {
  const opened = { model: { device: 'cpu' }, loaded: { device: 'cpu', gpus: 0, dtype: 'float32' } };
  const failing = (failures: number, tries: unknown[]) => {
    const operate = async (_operation: string, { plan }: { plan: Record<string, unknown> }) => {
      tries.push([plan.rowShare, plan.gradientCheckpointing]);
      if (tries.length === 2) throw new EngineKeepsDying('SIGKILL');
      return { ending: tries.length > failures ? 'done' : 'out-of-memory', skipped: 0 };
    };
    return trainable(operate as Operate, 'model', opened);
  };

  it.each([
    [
      false,
      [
        [1, false],
        [1, true],
        [1 / 4, true],
      ],
    ],
    [
      true,
      [
        [1, true],
        [1 / 4, true],
        [1 / 16, true],
      ],
    ],
  ])(
    'with gradient checkpointing %s, turns that on and then reads less at once',
    async (gradientCheckpointing, expected) => {
      const tries: unknown[] = [];
      await failing(2, tries).train(request(ZORB, { gradientCheckpointing }));
      expect(tries).toEqual(expected);
    },
  );

  it('says what to do when nothing fits', async () => {
    await expect(failing(9, []).train(request())).rejects.toThrow(/--dtype bfloat16/);
  });
});
