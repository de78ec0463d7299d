import type { Command } from 'commander';
import type { ProposeGameDomainsOptions } from '../../../games/propose.js';
import { type Bind, number, type Options } from '../../command.js';
import { addModelFlags } from '../../model-flags.js';

export function addPropose(games: Command, bind: Bind): void {
  const command = games
    .command('propose')
    .description('have a model invent domains, and mend them until they pass the check')
    .option('--model <model>', 'the model that writes them')
    .option('--out <dir>', 'the folder for the domains')
    .option('--topic <topics...>', 'what they are about (default: the model chooses)')
    .option('--count <n>', 'how many topics the model chooses (default: 1)', number)
    .option('--truths <n>', 'the least truths a domain (default: 16)', number)
    .option('--actions <n>', 'the least actions a domain (default: 16)', number)
    .option('--rounds <n>', 'the most replies for one domain (default: 4)', number);
  bind(addModelFlags(command), async ({ options }) => {
    const { proposeGameDomains } = await import('../../../games/propose.js');
    const { printRun } = await import('../../summaries/run.js');
    return printRun(await proposeGameDomains(options as Options & ProposeGameDomainsOptions));
  });
}
