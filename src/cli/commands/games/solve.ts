import type { Command } from 'commander';
import type { SolveGamesOptions } from '../../../games/solve.js';
import { type Bind, number, type Options } from '../../command.js';
import { addTaskFlags } from './task-flags.js';

export function addSolve(games: Command, bind: Bind): void {
  const command = addTaskFlags(games.command('solve'))
    .description('give the exact optimum of each task, beside the greedy and in-order players')
    .option('--threads <n>', 'worker threads (default: one a core, up to 4)', number);
  bind(command, async ({ options }) => {
    const { solveGames } = await import('../../../games/solve.js');
    const { describeSolutions } = await import('../../summaries/games.js');
    const solved = await solveGames(options as Options & SolveGamesOptions);
    return { json: solved, lines: describeSolutions(solved) };
  });
}
