import type { Command } from 'commander';
import { number } from '../../command.js';
import { addLocalModelFlags } from '../../model-flags.js';

/** The flags that `ood fit` and `ood bench` share. */
export function addExampleFlags(command: Command): Command {
  command
    .option('--id <file>', 'in-distribution inputs: JSON Lines, JSON, CSV, Parquet, or one a line in a .txt file')
    .option('--model <model>', 'a local model or adapter, such as hf:HuggingFaceTB/SmolLM2-135M-Instruct')
    .option('--false-alarm-rate <share>', 'the share of in-distribution inputs to flag (default: 0.05)', number)
    .option('--max-examples <n>', 'sample a larger file of examples down to this (default: 2000)', number)
    .option('--text-field <name>', 'the field that holds the input (default: guessed)')
    .option('--prompt <template>', 'the text around each input (default: "Q: {input}\\nA:")', withLineEnds)
    .option('--chat', "send it through the model's chat template, by default as the input alone")
    .option('--max-tokens <n>', 'how many tokens to generate for each input (default: 16)', number);
  return addLocalModelFlags(command);
}

/** A shell passes \n as two characters. */
function withLineEnds(template: string): string {
  return template.replace(/\\([n\\])/g, (_, letter) => (letter === 'n' ? '\n' : letter));
}
