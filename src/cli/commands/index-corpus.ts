import type { Command } from 'commander';
import type { Bind } from '../command.js';
import { addCorpusFlags } from '../corpus-flags.js';
import { addPricedModelFlags } from '../model-flags.js';

export function addIndex(program: Command, bind: Bind): void {
  const command = program
    .command('index')
    .description('read and embed documents ahead of a search, or import their vectors')
    .argument('<paths...>', 'files and folders')
    .option('--embedder <model>', 'a model, or lexical (default: hf:sentence-transformers/all-MiniLM-L6-v2)')
    .optionsGroup('Precomputed embeddings (--embedder then names the model that made them):')
    .option('--vectors <paths...>', ".npy arrays in the documents' order, or rows with an id and a vector")
    .option('--vector-field <name>', "the vector's field, in those rows or in the documents' own");
  bind(addPricedModelFlags(addCorpusFlags(command)), async ({ args: [paths], options: { dryRun, ...options } }) => {
    if (dryRun) return (await import('../summaries/estimate.js')).printEstimate('index', { ...options, paths });
    const { indexCorpus } = await import('../../discover/index-corpus.js');
    const { printRun } = await import('../summaries/run.js');
    return printRun(await indexCorpus({ ...options, paths: paths as string[] }));
  });
}
