import type { Command } from 'commander';
import type { OodBenchOptions } from '../../../ood/bench/bench.js';
import { type Bind, number } from '../../command.js';
import { addExampleFlags } from './example-flags.js';

export function addBench(ood: Command, bind: Bind): void {
  const command = ood
    .command('bench')
    .description('compare the methods on in- and out-of-distribution sets')
    .option('--ood <files...>', 'out-of-distribution inputs, a set a file')
    .option('--limit <n>', 'sample this many rows of each out-of-distribution set', number)
    .option('--validation <files...>', 'untested out-of-distribution inputs that choose the method')
    .option('--methods <names...>', 'the methods to compare, or "all" (default: the usual ones)')
    .option('--tune', 'first fine-tune the model on the training split')
    .option('--epochs <n>', 'of that tuning (default: 1)', number)
    .option('--learning-rate <rate>', 'of that tuning (default: as for repair)', number);
  bind(addExampleFlags(command), async ({ options }) => {
    const { oodBench } = await import('../../../ood/bench/bench.js');
    const { printRun } = await import('../../summaries/run.js');
    return printRun(await oodBench(options as unknown as OodBenchOptions));
  });
}
