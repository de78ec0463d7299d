import { type Board, firstState } from '../board.js';
import { expectedUnder, followPolicy, greedyPolicy, inOrderPolicy, optimalPolicy, type Policy } from './players.js';
import { Solver } from './solver.js';
import { unlessTooLarge } from './table.js';

export interface Problem {
  board: Board;
  /** Absent when the task's observations are flawed. */
  revealed?: number[];
}

export interface PlayerCost {
  /** Over all that the actions could reveal. */
  expected: number;
  /** With this task's observations. Null when they are flawed. */
  taken: number | null;
}

export interface PlayerCosts {
  optimal: PlayerCost;
  greedy: PlayerCost;
  inOrder: PlayerCost;
}

/** Null for a board that is past the solver's limits. */
export function solveProblem({ board, revealed }: Problem): PlayerCosts | null {
  const solver = new Solver(board);
  const costOf = (policy: Policy, expected = expectedUnder(board, policy)): PlayerCost => ({
    // Equal costs that were summed in another order should compare as equal.
    expected: Number(expected.toFixed(10)),
    taken: revealed ? followPolicy(board, revealed, policy).taken.length : null,
  });
  return unlessTooLarge(() => ({
    optimal: costOf(optimalPolicy(solver), solver.expectedActions(firstState(board))),
    greedy: costOf(greedyPolicy(board)),
    inOrder: costOf(inOrderPolicy),
  }));
}
