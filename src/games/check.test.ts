import { describe, expect, it } from 'vitest';
import { KITCHEN, kitchenFiles, SUGAR_TASK } from '../../test/support/games.js';
import { scratch } from '../../test/support/scratch.js';
import { checkGames } from './check.js';
import { solveGames } from './solve.js';

function filesWith(files: Record<string, string | Uint8Array>) {
  const folder = scratch(files);
  return { domain: `${folder}/kitchen.json`, tasks: `${folder}/tasks.jsonl` };
}

const seeing = (observations: object) => ({ observations: { ...SUGAR_TASK.observations, ...observations } });

describe('checkGames', () => {
  it('names each flaw of a domain, with its action', async () => {
    const outcomes = (...ranges: number[][]) => ranges.map((range) => ({ range, rulesOut: [] }));
    const actions = [
      { name: 'Weigh', outcomes: [...outcomes([0, 5], [4, 9], [20, 10]), { label: 'x', rulesOut: ['Rice'] }] },
      {
        name: 'Salt',
        outcomes: [
          { label: 'x', rulesOut: ['Sugar'] },
          { label: 'x', rulesOut: ['Sugar', 'Salt'] },
        ],
      },
      { name: 'Look', outcomes: outcomes([0, 1]) },
    ];
    const { domain } = filesWith({
      'kitchen.json': JSON.stringify({ ...KITCHEN, truths: [...KITCHEN.truths, 'Salt'], actions }),
    });
    const { flaws } = await checkGames({ domain });
    expect(flaws.map(({ kind, place }) => `${kind}${place.replace(domain, '')}`)).toEqual([
      'duplicate-name',
      'name-clash',
      'never-ruled-out',
      'unknown-name, action "Weigh"',
      'mixed-outcomes, action "Weigh"',
      'overlapping-ranges, action "Weigh"',
      'reversed-range, action "Weigh"',
      'always-ruled-out, action "Salt"',
      'duplicate-outcome, action "Salt"',
      'useless-action, action "Look"',
      'too-few-outcomes, action "Look"',
    ]);
  });

  it.each([
    [seeing({ Colour: 'blue' }), ['unmatched-observation']],
    [seeing({ Colour: null }), ['missing-observation']],
    [seeing({ 'Grain size': [1, 9] }), ['range-as-observation', 'other-truth-survives']],
    [seeing({ 'Grain size': 1 }), ['ambiguous-observation', 'valid-truth-ruled-out', 'other-truth-survives']],
    [{ actions: ['Taste'] }, ['other-truth-survives']],
    [{ actions: ['Colour'], truths: ['Sugar'] }, ['needs-no-action']],
    [{ ...seeing({ Taste: ' MILD ' }), valid_truth: 'sugar' }, ['duplicate-task']],
    [{ actions: ['Smell'] }, ['unknown-name']],
    [{ valid_truth: 'Rice' }, ['unknown-name']],
    [{ ...seeing({ 'Grain size': '5' }), seed: 0 }, ['duplicate-seed', 'duplicate-task']],
  ])('flags the task %j', async (change, kinds) => {
    const files = filesWith(kitchenFiles([SUGAR_TASK, { ...SUGAR_TASK, seed: 1, ...change }]));
    const flaws = (await checkGames(files)).flaws.filter(({ seed }) => seed !== undefined);
    expect(flaws).toMatchObject(kinds.map((kind) => ({ kind, place: `${files.tasks}, line 2` })));
  });

  it.each([
    ['tasks.jsonl', '', /tasks.jsonl: there is no task/],
    ['tasks.jsonl', '\n{"truths": ["Salt"]}', /line 2: this is not a task \(actions: expected array/],
    ['tasks.jsonl', JSON.stringify({ ...SUGAR_TASK, truths: Array(31).fill('Salt') }), /30 at most/],
    [
      'kitchen.json',
      '{"name": "K", "truths": ["A"], "actions": [{"name": "B", "outcomes": [{"rulesOut": []}]}]}',
      /actions\[0\].outcomes\[0\]: expected either a label or a range/,
    ],
  ])('refuses a broken %s', async (name, content, message) => {
    await expect(checkGames(filesWith({ ...kitchenFiles(), [name]: content }))).rejects.toThrow(message);
  });
});

describe('solveGames', () => {
  it('gives the costs of the three players, also for files as Windows saves them', async () => {
    const saved = Object.entries(kitchenFiles()).map(([name, text]) => {
      const respelled = text.replaceAll('rulesOut', 'Rules_Out').replaceAll('\n', '\r\n\r\n');
      return [name, Buffer.from(`\ufeff${respelled}`, 'utf16le')];
    });
    // Taste leaves two truths with chance 2/3, and Grain size then settles it.
    const best = { expected: 1.6666666667, taken: 2 };
    const players = { optimal: best, greedy: best, inOrder: { expected: 2.6666666667, taken: 3 } };
    expect(await solveGames(filesWith(Object.fromEntries(saved)))).toEqual([
      { seed: 0, expectedActions: best.expected, players, flaws: [] },
    ]);
  });

  it('goes on past a task with an unknown name, and refuses a file of nothing else', async () => {
    const stranger = { ...SUGAR_TASK, actions: ['Smell'] };
    const solved = await solveGames(filesWith(kitchenFiles([stranger, SUGAR_TASK])));
    expect(solved).toMatchObject([
      { expectedActions: null, refused: '"Smell" is not an action of Kitchen.' },
      { flaws: [] },
    ]);
    await expect(solveGames(filesWith(kitchenFiles([stranger])))).rejects.toThrow('No task of this file fits');
  });
});
