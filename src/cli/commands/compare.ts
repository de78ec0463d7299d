import type { Command } from 'commander';
import type { CompareOptions } from '../../evaluate/compare/compare.js';
import { type Bind, number } from '../command.js';
import { addModelFlags } from '../model-flags.js';

export function addCompare(program: Command, bind: Bind): void {
  const command = program
    .command('compare')
    .description("set runs side by side: the paired difference, and each model on the others' gaps")
    .argument('<runs...>', 'two or more runs of eval, or of discover')
    .option('--limit <n>', 'the most gaps, searched and baseline questions of each search (default: 200)', number);
  bind(addModelFlags(command), async ({ args: [runs], options }) => {
    const { compare } = await import('../../evaluate/compare/compare.js');
    const { printRun } = await import('../summaries/run.js');
    return printRun(await compare({ ...options, runs } as unknown as CompareOptions));
  });
}
