import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { plainOptimum } from '../../../test/support/games.js';
import { Random } from '../../stats/random.js';
import { type Board, firstState } from '../board.js';
import { solveProblem } from './solution.js';
import { Solver } from './solver.js';

/** Tries every order of every action, on arrays, and remembers nothing. */
function bruteForce(truths: number[], actions: number[][]): { optimum: number; costs: number[] } {
  const survives = (truth: number, ruledOut: number) => (ruledOut & (1 << truth)) === 0;
  const isProven = truths.some((truth) => actions.flat().every((ruledOut) => survives(truth, ruledOut)));
  if (truths.length <= 1 || isProven) return { optimum: 0, costs: [] };
  const costs = actions.map((outcomes, index) => {
    const lefts = outcomes.map((ruledOut) => truths.filter((truth) => survives(truth, ruledOut)));
    const total = lefts.flat().length || 1;
    const rest = actions.toSpliced(index, 1);
    return lefts.reduce((cost, left) => cost + (left.length / total) * bruteForce(left, rest).optimum, 1);
  });
  return { optimum: Math.min(...costs), costs };
}

function randomBoard(random: Random, truthCount: number, actionCount: number, density: number): Board {
  const mask = () =>
    Array.from({ length: truthCount }).reduce<number>((bits) => 2 * bits + Number(random.next() < density), 0);
  return {
    truthCount,
    actions: Array.from({ length: actionCount }, () => Array.from({ length: 2 + random.int(2) }, mask)),
  };
}

describe('Solver', () => {
  it('agrees with brute force on the optimum and on every optimal first move', () => {
    const boards = fc.integer({ min: 2, max: 5 }).chain((truthCount) => {
      const outcomes = fc.array(fc.nat(2 ** truthCount - 1), { minLength: 1, maxLength: 3 });
      return fc.record({
        truthCount: fc.constant(truthCount),
        actions: fc.array(outcomes, { minLength: 1, maxLength: 5 }),
      });
    });
    const property = fc.property(boards, (board) => {
      const { optimum, costs } = bruteForce([...Array(board.truthCount).keys()], board.actions);
      const solver = new Solver(board);
      expect(solver.expectedActions(firstState(board))).toBeCloseTo(optimum, 9);
      expect(solver.bestActions(firstState(board))).toEqual(
        [...costs.keys()].filter((at) => costs[at]! < optimum + 1e-9),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('agrees with a search without bounds on deeper boards, which no other player beats', () => {
    const random = new Random('boards');
    for (let trial = 0; trial < 60; trial++) {
      const board = randomBoard(random, 8, 10, random.pick([0.1, 0.2, 0.4]));
      const { optimal, greedy, inOrder } = solveProblem({ board })!;
      expect(optimal.expected).toBeCloseTo(plainOptimum(board), 8);
      expect(Math.min(greedy.expected, inOrder.expected)).toBeGreaterThan(optimal.expected - 1e-9);
    }
  });

  it('refuses a board that outgrows its limits', () => {
    expect(solveProblem({ board: randomBoard(new Random('large'), 30, 30, 0.12) })).toBeNull();
  });
});
