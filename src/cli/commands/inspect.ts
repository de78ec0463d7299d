import type { Command } from 'commander';
import { type Bind, number } from '../command.js';
import { addCorpusFlags } from '../corpus-flags.js';
import { addGraphChoiceFlags } from '../graph-flags.js';

export function addInspect(program: Command, bind: Bind): void {
  const command = program
    .command('inspect')
    .description('show how files are read, with no model')
    .argument('<paths...>', 'files and folders')
    .option('--sample <n>', 'how many passages, or probes of a graph, to show (default: 3)', number);
  bind(addGraphChoiceFlags(addCorpusFlags(command)), async ({ args: [paths], options }) => {
    const { inspect } = await import('../../discover/inspect.js');
    const { printInspection } = await import('../summaries/inspection.js');
    return printInspection(await inspect({ ...options, paths: paths as string[] }));
  });
}
