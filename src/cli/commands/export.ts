import { type Command, Option } from 'commander';
import type { Bind } from '../command.js';

export function addExport(program: Command, bind: Bind): void {
  const command = program
    .command('export')
    .description("write a run's answers as JSON Lines")
    .argument('[run]', 'the id of a run', 'last')
    .addOption(new Option('--as <format>', 'what to write').choices(['answers']).default('answers'));
  bind(command, async ({ args: [run], options, streams }) => {
    const { exportAnswers } = await import('../../report/export.js');
    const rows = await exportAnswers({ ...options, run: String(run) });
    for (const row of rows) streams.stdout.write(`${JSON.stringify(row)}\n`);
    return undefined;
  });
}
