import { firstState, isSettled, members, provenTruths, type State } from '../board.js';
import type { Puzzle } from '../puzzle.js';
import { followPolicy, optimalPolicy } from '../solver/players.js';
import { Solver } from '../solver/solver.js';
import { unlessTooLarge } from '../solver/table.js';
import type { Ending, Match } from './match.js';
import type { Turn } from './prompt.js';

export interface ReviewedMove extends Turn {
  /** The truths that the observations so far leave, after this move. */
  remaining: string[];
  /** Every move that was optimal here. Empty when the task is past the solver's limits. */
  best: string[];
}

export interface GameResult {
  domain: string;
  /** Such as "4 truths, 6 actions". */
  difficulty: string;
  /** The task's. */
  seed: number;
  repeat: number;
  ending: Ending;
  /** Without the final answer. */
  actionsTaken: number;
  /** The optimum. Null past the solver's limits. */
  expectedActions: number | null;
  /** A win with a truth that the observations had not proven. */
  isLucky: boolean;
  /** The first move that was not optimal. `step` counts from 1. */
  firstMistake: { step: number; played: string; best: string[] } | null;
  tokens: number;
}

/** A finished game beside the optimum, as a run keeps it. */
export interface Game extends GameResult {
  /** The same for all games of one task. */
  task: string;
  truths: string[];
  validTruths: string[];
  moves: ReviewedMove[];
  /** The optimal player's game of the same task. */
  optimalMoves: Turn[];
  /** The moves that only Lacuna's reader could read. */
  recovered: string[];
  /** The reply or the error that ended the game without a move. */
  unread?: string;
}

export function review(match: Match, task: string, repeat: number, solver = new Solver(match.puzzle.board)): Game {
  const { puzzle, turns, states, tokens, recovered, unread } = match;
  const { seed, truths, actions, validTruths } = puzzle.task;
  const optimum = unlessTooLarge(() => ({
    expected: solver.expectedActions(firstState(puzzle.board)),
    best: turns.map((_, step) => bestMoves(puzzle, solver, states[step]!)),
    game: optimalGame(puzzle, solver),
  }));
  const moves = turns.map((turn, step) => ({
    ...turn,
    remaining: truthsIn(puzzle, states[step + 1]!.truths),
    best: optimum?.best[step] ?? [],
  }));
  const mistake = optimum ? moves.findIndex(({ name, best }) => !best.includes(name)) : -1;
  const proven = truthsIn(puzzle, provenTruths(puzzle.board, match.state));
  return {
    domain: puzzle.domain,
    difficulty: `${truths.length} truths, ${actions.length} actions`,
    seed,
    repeat,
    ending: match.ending!,
    actionsTaken: turns.filter(({ observation }) => observation !== undefined).length,
    expectedActions: optimum?.expected ?? null,
    isLucky: match.ending === 'won' && !proven.includes(turns.at(-1)!.name),
    firstMistake: mistake < 0 ? null : { step: mistake + 1, played: moves[mistake]!.name, best: moves[mistake]!.best },
    tokens,
    task,
    truths,
    validTruths,
    moves,
    optimalMoves: optimum?.game ?? [],
    recovered,
    unread,
  };
}

export function resultOf({
  task,
  truths,
  validTruths,
  moves,
  optimalMoves,
  recovered,
  unread,
  ...result
}: Game): GameResult {
  return result;
}

/** The optimal player's turns. It sees an observation only after it has taken the action. */
export function optimalGame(puzzle: Puzzle, solver: Solver): Turn[] {
  const { actions, observations } = puzzle.task;
  const { taken, end } = followPolicy(puzzle.board, puzzle.revealed, optimalPolicy(solver));
  const turns = taken
    .map((action) => actions[action]!)
    .map((name) => ({ name, observation: String(observations.get(name)) }));
  return [...turns, { name: bestMoves(puzzle, solver, end)[0]! }];
}

function bestMoves(puzzle: Puzzle, solver: Solver, state: State): string[] {
  if (isSettled(puzzle.board, state)) return truthsIn(puzzle, provenTruths(puzzle.board, state));
  return solver.bestActions(state).map((action) => puzzle.task.actions[action]!);
}

function truthsIn({ task }: Puzzle, mask: number): string[] {
  return members(mask).map((truth) => task.truths[truth]!);
}
