import type { Command } from 'commander';
import type { OodFitOptions } from '../../../ood/fit.js';
import type { Bind } from '../../command.js';
import { addExampleFlags } from './example-flags.js';

export function addFit(ood: Command, bind: Bind): void {
  const command = ood
    .command('fit')
    .description('fit a detector to examples, and write it to a file')
    .option('--out <file>', 'the detector file to write')
    .option('--ood <files...>', 'examples from outside: they choose the method and, by default, the threshold')
    .option('--method <name>', 'such as tv, tv-3 or input-embedding (default: combined, or the best on --ood)');
  bind(addExampleFlags(command), async ({ options }) => {
    const { oodFit } = await import('../../../ood/fit.js');
    const { printRun } = await import('../../summaries/run.js');
    return printRun(await oodFit(options as unknown as OodFitOptions));
  });
}
