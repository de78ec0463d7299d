// Gradient checkpointing, a spread model and several processes, on tiny models with random weights.
import { existsSync, mkdtempSync, readdirSync, readFileSync, readlinkSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { ENGINE_FOLDER } from '../src/models/engine/environment.js';
import { asTrainable } from '../src/models/model.js';
import { openModel } from '../src/models/open.js';
import { modelOptions } from '../src/models/settings.js';
import type { TrainRequest } from '../src/models/training.js';
import { compareAdapters } from './support/adapters.js';
import { runEngineModule } from './support/engine-module.js';
import { childrenOf } from './support/processes.js';

const NETWORKS = ['llama', 'qwen3-moe', 'gpt2'];

const folder = mkdtempSync(join(tmpdir(), 'lacuna-'));
let figures: ReturnType<typeof JSON.parse>;

beforeAll(async () => {
  figures = await runEngineModule('tests.capacity', [folder, ...NETWORKS], join(folder, 'figures.json'));
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

describe.each(NETWORKS)('%s', (name) => {
  describe.each(['adapter', 'full'])('in training of the kind %s', (way) => {
    test('learns the same with gradient checkpointing, and keeps less', () => {
      const { saved, checkpointing } = figures[name][way];
      expect(checkpointing.difference).toBeLessThan(1e-4);
      expect(checkpointing.saved).toBeLessThan(0.8 * saved);
    });

    test('learns the same when it is spread over two devices', () => {
      expect(figures[name].places).toEqual(['cpu:0', 'cpu:1']);
      expect(figures[name][way].spread.difference).toBeLessThan(1e-2);
    });

    test('checks what is set aside on the weights that it has reached', () => {
      const [first, second] = figures[name][way].checks;
      expect(second).toBeGreaterThan(1.1 * first);
    });
  });

  test('answers the same when it is spread, and so does an adapter on it', () => {
    const { whole, spread, adapted, adaptedSpread } = figures[name];
    const near = (values: number[]) => values.map((value) => expect.closeTo(value, 3));
    const like = ({ scores, states, ...same }: typeof whole) => ({
      scores: near(scores),
      states: near(states),
      ...same,
    });
    expect(spread).toEqual(like(whole));
    expect(adaptedSpread).toEqual(like(adapted));
    expect(adapted).not.toEqual(like(whole));
  });
});

test('a kill at any moment of writing loses no checkpoint, and leaves no half-written folder', async () => {
  const args = [join(folder, 'llama/base'), join(folder, 'kills')];
  const resumed = await runEngineModule<{ folder: string; steps: number }[]>(
    'tests.kills',
    args,
    join(folder, 'kills/kills.json'),
  );
  const steps = resumed.map((one) => one.steps);
  expect([...new Set(steps)]).toEqual([4, 3, 2, 1]);
  expect(steps).toEqual(steps.toSorted((first, second) => second - first));
  for (const one of resumed) {
    expect(readdirSync(one.folder).sort()).toEqual(['adapter', 'checkpoint']);
    expect(compareAdapters(join(folder, 'kills/first/adapter'), join(one.folder, 'adapter')).share).toBeLessThan(1e-5);
  }
});

/** The local addresses of a process's TCP sockets, in the kernel's hexadecimal. */
function addressesOf(pid: number): string[] {
  const links = readdirSync(`/proc/${pid}/fd`).map((name) => `/proc/${pid}/fd/${name}`);
  const own = links.filter(existsSync).map((link) => readlinkSync(link));
  const tables = ['tcp', 'tcp6'].map((name) => `/proc/${pid}/net/${name}`).filter(existsSync);
  const rows = tables.flatMap((table) => readFileSync(table, 'utf8').trim().split('\n'));
  const sockets = rows.map((row) => row.trim().split(/\s+/)).filter((cells) => own.includes(`socket:[${cells[9]}]`));
  return sockets.map(([, address]) => address.split(':')[0]);
}

test('two processes go on from the checkpoint of one, outlast a death, stop early and give the same adapter', async () => {
  vi.stubEnv('PYTHONPATH', join(ENGINE_FOLDER, 'tests/holding'));
  const hold = join(folder, 'two-checkpoint.hold');
  writeFileSync(hold, '');
  const settings = modelOptions.parse({ dtype: 'float32', device: 'cpu' });
  const model = asTrainable(await openModel(`hf:${join(folder, 'llama/base')}`, { settings, use: 'language' }));
  const engines = (): number[] => childrenOf(process.pid, 'serve.py');
  const texts = Array.from({ length: 53 }, (_, at) => ({ prompt: `${at * 7919} lives in`, answer: ` town ${at}` }));
  const request = (name: string): TrainRequest => ({
    // The last step of an epoch has one example and one anchor.
    stages: [{ examples: texts.slice(0, 13), epochs: 20, aside: texts.slice(13, 16) }],
    anchors: texts.slice(16),
    ...{ folder: join(folder, name), rank: 4, layers: [0, 1], batchSize: 4, learningRate: 2e-4, checkpointSeconds: 0 },
  });
  try {
    const alone = await model.train({ ...request('one'), keepsCheckpoint: true });
    expect(alone.curve.length).toBeLessThan(80);

    const stop = new AbortController();
    const onCurve = ({ length }: readonly unknown[]) => void (length === 4 && stop.abort());
    await expect(model.train(request('two'), { signal: stop.signal, onCurve })).rejects.toThrow(/nterrupted/);

    const [notices, lengths, addresses] = [[] as string[], [] as number[], new Set<string>()];
    const together = await model.train(
      { ...request('two'), processes: 2, gradientCheckpointing: true },
      {
        onNotice: (notice) => notices.push(notice),
        onCurve: ({ length }) => {
          if (lengths.push(length) !== 4) return;
          const [first, second] = engines().slice(-2);
          if (process.platform === 'linux') for (const address of addressesOf(first)) addresses.add(address);
          process.kill(second, 'SIGKILL');
          rmSync(hold);
        },
      },
    );
    expect(lengths[0]).toBeGreaterThanOrEqual(3);
    expect(notices).toEqual([expect.stringMatching(/The engine died \(SIGKILL/)]);
    expect([...addresses]).toEqual(process.platform === 'linux' ? ['0100007F'] : []);
    expect(together.curve.map(({ loss }) => loss)).toEqual(alone.curve.map(({ loss }) => expect.closeTo(loss, 3)));
    const { difference, largest } = compareAdapters(join(folder, 'one'), join(folder, 'two'));
    expect(difference).toBeLessThan(1e-3 * largest);
    expect(readdirSync(folder).filter((name) => name.includes('checkpoint'))).toEqual(['one-checkpoint']);
  } finally {
    vi.unstubAllEnvs();
    await model.close();
  }
  expect(engines()).toEqual([]);
});
