import {
  type Board,
  chancesOf,
  countBits,
  firstState,
  isSettled,
  members,
  nextState,
  reachOf,
  type State,
} from '../board.js';
import type { Solver } from './solver.js';
import { StateTable } from './table.js';

/** Chooses the next action in a state that is not settled. Every such player stops as soon as the answer is proven. */
export type Policy = (state: State) => number;

export function optimalPolicy(solver: Solver): Policy {
  return (state) => solver.bestActions(state)[0]!;
}

/** Takes the actions as the task lists them. */
export const inOrderPolicy: Policy = ({ actions }) => members(actions)[0]!;

/** Takes the action that is expected to leave the fewest truths. */
export function greedyPolicy(board: Board): Policy {
  return ({ truths, actions }) => {
    let [best, fewest] = [-1, Number.POSITIVE_INFINITY];
    for (const action of members(actions)) {
      const outcomes = board.actions[action]!;
      if ((reachOf(outcomes) & truths) === 0) continue;
      const expected = chancesOf(outcomes, truths).reduce((sum, { left, chance }) => sum + chance * countBits(left), 0);
      if (expected < fewest) [best, fewest] = [action, expected];
    }
    return best;
  };
}

/** The expected number of actions of a policy, under the same chances as the optimum. */
export function expectedUnder(board: Board, policy: Policy): number {
  const known = new StateTable();
  const expected = (state: State): number => {
    if (isSettled(board, state)) return 0;
    let cost = known.get(state.truths, state.actions);
    if (cost !== 0) return cost;
    const action = policy(state);
    cost = 1;
    for (const { left, chance } of chancesOf(board.actions[action]!, state.truths)) {
      cost += chance * expected(nextState(state, action, ~left));
    }
    known.set(state.truths, state.actions, cost);
    return cost;
  };
  return expected(firstState(board));
}

/** The actions that a policy takes, given what each one reveals, and the state in which it stops. */
export function followPolicy(
  board: Board,
  revealed: readonly number[],
  policy: Policy,
): { taken: number[]; end: State } {
  const taken: number[] = [];
  let state = firstState(board);
  while (!isSettled(board, state)) {
    const action = policy(state);
    taken.push(action);
    state = nextState(state, action, revealed[action]!);
  }
  return { taken, end: state };
}
