import type { Command } from 'commander';
import { type Bind, number } from '../command.js';
import { addModelFlags } from '../model-flags.js';

export function addResume(program: Command, bind: Bind): void {
  const command = program
    .command('resume')
    .description('go on with a run that was interrupted, stopped or failed')
    .argument('[run]', 'the id of a run', 'last')
    .option('--budget <n>', 'a new budget of moves, for a run of games', number);
  for (const role of ['model', 'writer', 'checker', 'embedder']) {
    command.option(`--${role} <model>`, 'the same again, if its name held a credential');
  }
  bind(addModelFlags(command), async ({ args: [run], options }) => {
    const { resume } = await import('../../history/history.js');
    const { printRun } = await import('../summaries/run.js');
    return printRun(await resume({ ...options, run: String(run) }));
  });
}
