import type { Command } from 'commander';
import { addAskingFlags } from '../asking-flags.js';
import { type Bind, number } from '../command.js';
import { addCorpusFlags } from '../corpus-flags.js';
import { addGraphSearchFlags } from '../graph-flags.js';
import { addPricedModelFlags } from '../model-flags.js';

export function addDiscover(program: Command, bind: Bind): void {
  const command = program
    .command('discover')
    .description('search documents or a knowledge graph for what a model does not know')
    .argument('<paths...>', 'files and folders')
    .option('--model <model>', 'the subject (default: hf:HuggingFaceTB/SmolLM2-360M-Instruct)')
    .option('--writer <writer>', 'what makes probes: cloze, or a model (default: cloze)')
    .option('--checker <model>', 'answers with the evidence in view, or none (default: a local subject itself)')
    .option(
      '--embedder <model>',
      'a model, or lexical (default: hf:sentence-transformers/all-MiniLM-L6-v2; lexical with no hf: model)',
    )
    .option('--strategy <name>', 'guided, random, sea for documents, mcts or degree for a graph (default: guided)')
    .option('--budget <n>', 'the most prompts that the subject answers (default: 300)', number)
    .optionsGroup('Search:')
    .option('--topic <words>', 'where the search starts')
    .option('--baseline-share <share>', 'the part of the budget for random probes (default: 0.2)', number)
    .option('--step-size <n>', 'probes chosen at a time (default: a share of the budget, 4 to 200)', number)
    .option('--overlap <steps>', 'unanswered steps when the next is chosen (default: 1 if hosted, else 0)', number)
    .option('--probes-per-passage <n>', 'the most probes of one passage (default: 5)', number)
    .option('--wordings <n>', 'the most wordings of a missed probe (default: 1, or 3 with a model writer)', number)
    .option('--open-book', 'ask each gap again with retrieved passages in view')
    .option('--open-book-passages <n>', 'how many passages to show (default: 3)', number)
    .option('--no-confirm', 'do not ask misses again; the run then finds no gaps')
    .optionsGroup('The guided strategy:')
    .option('--exploration <x>', 'the weight of doubt beside predicted error (default: 0.5)', number)
    .option('--per-document <n>', 'the most probes of one document (default: 4, more in a small corpus)', number)
    .optionsGroup('The sea strategy:')
    .option('--sea-start <how>', 'the first batch: spread over topics, or random (default: spread)')
    .option('--sea-batch <n>', 'the most passages in a batch (default: 40)', number)
    .option('--sea-source-threshold <x>', 'the error above which a passage is a source (default: 0.5)', number)
    .option('--sea-prune <how>', 'cumulative, direct or none (default: cumulative)')
    .option('--sea-prune-threshold <x>', 'the error under which a source is pruned (default: 0.5)', number)
    .option('--sea-documents <n>', 'documents retrieved for a source (default: 50, fewer in a small corpus)', number)
    .option('--sea-passages <n>', 'passages retrieved from them (default: 10, fewer in a small corpus)', number)
    .option('--sea-query <what>', 'passage, question or statement (default: passage)');
  bind(
    addPricedModelFlags(addAskingFlags(addGraphSearchFlags(addCorpusFlags(command)))),
    async ({ args: [paths], options: { dryRun, ...options } }) => {
      if (dryRun) return (await import('../summaries/estimate.js')).printEstimate('discover', { ...options, paths });
      const { discover } = await import('../../discover/discover.js');
      const { printRun } = await import('../summaries/run.js');
      return printRun(await discover({ ...options, paths: paths as string[] }));
    },
  );
}
