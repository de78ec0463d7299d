import type { Command } from 'commander';
import type { Bind } from '../command.js';

export function addShow(program: Command, bind: Bind): void {
  const command = program
    .command('show')
    .description("print a run's summary again")
    .argument('[run]', 'the id of a run', 'last');
  bind(command, async ({ args: [run], options }) => {
    const { show } = await import('../../history/history.js');
    const { printRun } = await import('../summaries/run.js');
    return printRun(await show({ ...options, run: String(run) }));
  });
}
