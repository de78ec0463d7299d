import type { Command } from 'commander';
import { addAskingFlags } from '../asking-flags.js';
import { type Bind, number } from '../command.js';
import { addModelFlags } from '../model-flags.js';

export function addRepair(program: Command, bind: Bind): void {
  const command = program
    .command('repair')
    .description('teach a model its gaps, and measure what it learns and forgets')
    .argument('[run]', 'the search whose gaps are taught (default: last)')
    .option('--out <dir>', 'the folder for the adapter, the facts and the training data')
    .option('--overwrite', 'replace an earlier repair in that folder')
    .option('--model <model>', "the model to train (default: the run's subject); with --verify, the tuned one")
    .optionsGroup('Training data:')
    .option('--max-facts <n>', 'the most gaps to train on', number)
    .option('--hold-out <share>', 'gaps kept out of training (default: those beyond --max-facts, or 0.2)', number)
    .option('--wordings <n>', 'the most training wordings of a fact (default: 10)', number)
    .option('--writer <model>', "rewords each fact, or none (default: a corpus run's writer)")
    .option('--data <files...>', 'chat or question-and-answer files to train on too')
    .option('--instructions <file>', 'such a file, for a second stage of training')
    .option('--data-only', 'write the data for tuning elsewhere, and stop')
    .optionsGroup('Training:')
    .option('--epochs <n>', 'passes over the data (default: enough to show each fact ten times)', number)
    .option('--learning-rate <x>', 'the peak learning rate (default: 0.0015, with --full 0.00005)', number)
    .option('--rank <n>', "the adapter's rank (default: 64)", number)
    .option('--batch-size <n>', 'examples in a step (default: 12)', number)
    .option('--kl-weight <x>', 'the weight of the term against forgetting (default: 4)', number)
    .option('--full', 'tune every weight, and write a whole model')
    .option('--merge', 'also write a whole model with the adapter merged in')
    .option('--rounds <n>', 'discover and repair this many times (default: 1)', number)
    .option('--no-detector', 'fit no detector of out-of-distribution inputs')
    .optionsGroup('Proof:')
    .option('--known <n>', 'known facts to measure forgetting on (default: 500)', number)
    .option('--max-forgetting <share>', 'exit with 3 if their accuracy falls by more, such as 0.03', number)
    .option('--benchmark <files...>', 'also ask these before and after')
    .option('--games [domains...]', 'also play reasoning games before and after')
    .option('--limit <n>', 'the most rows of a benchmark, and tasks of a game domain', number)
    .option('--verify <run>', "give that run's proof for --model, which was tuned elsewhere")
    .option('--base <model>', "with --verify, the model before tuning (default: the run's subject)");
  bind(addModelFlags(addAskingFlags(command)), async ({ args: [run], options }) => {
    const { repair } = await import('../../repair/repair.js');
    const { printRun } = await import('../summaries/run.js');
    return printRun(await repair({ ...options, run: run as string | undefined }));
  });
}
