import type { Command } from 'commander';

/** The flags of every command that uses a model. */
export function addModelFlags(command: Command): Command {
  return command
    .optionsGroup('Local models:')
    .option('--dtype <type>', 'auto, float32 or bfloat16 (default: auto)')
    .option('--device <device>', 'auto, cpu, mps, cuda or cuda:N (default: auto)')
    .option('--trust-remote-code', "let a model's repository run its own code")
    .optionsGroup('Hosted models:')
    .option('--prompt-logprobs', "ask compat: models by likelihood, through vLLM's prompt log-probabilities");
}
