import type { Command } from 'commander';
import type { ScoreGamesOptions } from '../../../games/score.js';
import type { Bind, Options } from '../../command.js';
import { addTaskFlags } from './task-flags.js';

export function addScore(games: Command, bind: Bind): void {
  const command = addTaskFlags(games.command('score'))
    .description('score recorded games from their raw replies')
    .option('--recorded <file>', 'JSON Lines of {seed, trajectories: [{generated_text}]}');
  bind(command, async ({ options }) => {
    const { scoreGames } = await import('../../../games/score.js');
    const { describeScoredGames } = await import('../../summaries/games.js');
    const scored = await scoreGames(options as Options & ScoreGamesOptions);
    return { json: scored, lines: describeScoredGames(scored) };
  });
}
