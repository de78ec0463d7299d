import type { Command } from 'commander';
import type { GenerateGamesOptions } from '../../../games/generate.js';
import { type Bind, number, type Options } from '../../command.js';
import { count } from '../../format.js';

export function addGenerate(games: Command, bind: Bind): void {
  const command = games
    .command('generate')
    .description('sample fresh tasks from a domain')
    .option('--domain <file>', "a domain's JSON file")
    .option('--out <file>', 'where to write the tasks, as JSON Lines')
    .option('--truths <n>', 'truths a task (default: 4)', number)
    .option('--actions <n>', 'actions a task (default: 6)', number)
    .option('--count <n>', 'how many tasks (default: 50)', number)
    .option('--min-optimal <n>', 'the least expected number of actions of an optimal player', number)
    .option('--valid-truths <n>', 'how many truths survive; naming any wins (default: 1)', number)
    .option('--anonymise', 'write symbols for names, and their domain beside the tasks');
  bind(command, async ({ options }) => {
    const { generateGames } = await import('../../../games/generate.js');
    const result = await generateGames(options as Options & GenerateGamesOptions);
    const lines = [`Wrote ${count(result.count, 'task')} to ${result.path}.`];
    return { json: result, lines: options.anonymise ? [...lines, `Their domain is ${result.domain}.`] : lines };
  });
}
