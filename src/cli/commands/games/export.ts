import type { Command } from 'commander';
import type { ExportGamesOptions } from '../../../games/export.js';
import type { Bind, Options } from '../../command.js';
import { count } from '../../format.js';
import { addTaskFlags } from './task-flags.js';

export function addExport(games: Command, bind: Bind): void {
  const command = addTaskFlags(games.command('export'))
    .description("write the optimal player's games as training data")
    .option('--out <file>', 'where to write the chats, as JSON Lines')
    .option('--books <path>', 'a folder of books, or one book for all tasks (default: the template)')
    .option('--anonymise', 'write symbols for names');
  bind(command, async ({ options }) => {
    const { exportGames } = await import('../../../games/export.js');
    const result = await exportGames(options as Options & ExportGamesOptions);
    const skipped = result.skipped > 0 ? ` Skipped ${count(result.skipped, 'task')} as flawed or too large.` : '';
    return { json: result, lines: [`Wrote ${count(result.count, 'optimal game')} to ${result.path}.${skipped}`] };
  });
}
