import type { Command } from 'commander';
import type { CheckGamesOptions } from '../../../games/check.js';
import type { Bind, Options } from '../../command.js';
import { count, plain } from '../../format.js';
import { addTaskFlags } from './task-flags.js';

export function addCheck(games: Command, bind: Bind): void {
  const command = games
    .command('check')
    .description('name every flaw of a domain and its tasks; exit 3 if there is one');
  bind(addTaskFlags(command), async ({ options }) => {
    const { checkGames } = await import('../../../games/check.js');
    const result = await checkGames(options as Options & CheckGamesOptions);
    const { domain, flaws, tasks, soundTasks } = result;
    const lines = flaws.map(({ place, kind, message }) => plain(`${place}: ${message} [${kind}]`));
    if (tasks > 0) lines.push(`${soundTasks} of ${count(tasks, 'task')} can be played.`);
    if (flaws.length === 0) return { json: result, lines: [...lines, `${plain(domain)} has no flaws.`] };
    return { json: result, lines, unmetGate: `${domain} has ${count(flaws.length, 'flaw')}.` };
  });
}
