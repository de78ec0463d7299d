import type { Command } from 'commander';
import type { EvaluateOptions } from '../../evaluate/options.js';
import { addAskingFlags } from '../asking-flags.js';
import { type Bind, number } from '../command.js';
import { addPricedModelFlags } from '../model-flags.js';

export function addEval(program: Command, bind: Bind): void {
  const command = program
    .command('eval')
    .description('measure accuracy on benchmark files, or on the gaps of an earlier run')
    .argument('<benchmarks...>', 'files, folders, or runs')
    .option('--model <model>', 'the model under test')
    .option('--limit <n>', 'the most rows of each file, drawn at random', number)
    .option('--repeats <n>', 'how often to ask each row, with its options rotated (default: 1)', number)
    .option('--shots <n>', 'how many solved rows to show first (default: 0, or 5 with --examples)', number)
    .option('--examples <path>', 'a file or folder of solved rows (default: other rows of the same file)')
    .option('--answer-base <n>', 'whether answers that are numbers count from 0 or 1', number)
    .option('--checker <model>', 'grades free answers that match no option, with --format open')
    .option('--min-accuracy <share>', 'exit with 3 unless each benchmark reaches this accuracy', number)
    .option('--junit <file>', 'write the results as JUnit XML');
  bind(
    addPricedModelFlags(addAskingFlags(command)),
    async ({ args: [benchmarks], options: { dryRun, ...options } }) => {
      if (dryRun) return (await import('../summaries/estimate.js')).printEstimate('eval', { ...options, benchmarks });
      const { evaluate } = await import('../../evaluate/evaluate.js');
      const { printRun } = await import('../summaries/run.js');
      return printRun(await evaluate({ ...options, benchmarks } as unknown as EvaluateOptions));
    },
  );
}
