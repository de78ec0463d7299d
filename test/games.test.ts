import { describe, expect, it } from 'vitest';
import { lacuna, SMALL_MODEL } from './support/cli.js';
import { kitchenFiles, TREES } from './support/games.js';
import { scratch } from './support/scratch.js';

const KITCHEN_FLAGS = ['--domain', 'kitchen.json', '--tasks', 'tasks.jsonl', '--json'];

describe('lacuna games', () => {
  it('generates tasks, and solves them in worker threads as in one', async () => {
    const cwd = scratch();
    const size = ['--truths', '8', '--actions', '10', '--count', '6'];
    const generated = await lacuna(['games', 'generate', '--domain', TREES, ...size, '--out', 't.jsonl', '--json'], {
      cwd,
    });
    expect(generated.json().count).toBe(6);
    const solve = async (threads: string) =>
      (
        await lacuna(['games', 'solve', '--domain', TREES, '--tasks', 't.jsonl', '--threads', threads, '--json'], {
          cwd,
        })
      ).json();
    const solved = await solve('2');
    expect(solved).toMatchObject([0, 1, 2, 3, 4, 5].map((seed) => ({ seed, expectedActions: expect.any(Number) })));
    expect(solved).toEqual(await solve('1'));
  });

  it('exits with 3 when the check finds a flaw', async () => {
    const { code, json } = await lacuna(['games', 'check', ...KITCHEN_FLAGS], { cwd: scratch(kitchenFiles()) });
    expect([code, json()]).toMatchObject([3, { soundTasks: 1, flaws: [{ kind: 'useless-action' }] }]);
  });

  it('lets a person play by number or by name', async () => {
    const options = { cwd: scratch(kitchenFiles()), input: '2\npepper\ngrain size\nSugar\n' };
    const { stderr, json } = await lacuna(['games', 'play', '--human', ...KITCHEN_FLAGS], options);
    expect(stderr).toMatch(/Taste: mild.*That is no move.*Grain size: 4.*Right\..*Every move was optimal/s);
    expect(json()).toMatchObject({ games: 1, success: { value: 1 } });
  });

  it('has a local model play to the end by likelihood', async () => {
    const { json } = await lacuna(['games', 'play', '--model', SMALL_MODEL, ...KITCHEN_FLAGS], {
      cwd: scratch(kitchenFiles()),
    });
    expect(json()).toMatchObject({ status: 'done', success: { n: 1 }, parseErrors: 0, endings: { 'out-of-steps': 0 } });
  });
});
