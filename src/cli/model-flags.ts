import type { Command } from 'commander';
import { number } from './command.js';

/** The flags of every command that uses a model. */
export function addModelFlags(command: Command): Command {
  addLocalModelFlags(command)
    .optionsGroup('Hosted models:')
    .option('--max-usd <dollars>', 'stop before the run could cost more', number)
    .option(
      '--price <[model=]in,out>',
      'dollars for a million tokens; repeatable (default: a built-in table)',
      repeated,
    )
    .option('--concurrency <n>', 'the most calls to a model at once (default: adapts, up to 128)', number)
    .option('--rpm <n>', 'the most requests to a model in a minute', number)
    .option('--tpm <n>', 'the most tokens for a model in a minute', number)
    .option('--retries <n>', 'how often a failed call is tried again (default: 8)', number)
    .option('--timeout <seconds>', 'how long one call may take (default: 300)', number)
    .option('--fresh', "use no other run's answers, for a server whose model has changed")
    .option('--prompt-logprobs', "ask compat: models by likelihood, through vLLM's prompt log-probabilities");
  return addSystemFlags(command);
}

/** The flags that say how an `exec:` or `http:` model is asked. */
export function addSystemFlags(command: Command): Command {
  return command
    .optionsGroup('exec: and http: models:')
    .option('--request <template>', 'JSON with "{{prompt}}" in it, or a file of such JSON')
    .option('--response <path>', 'where the reply stands in the JSON, as in data.answer (default: guessed)')
    .option('--header <name: value>', 'a header for http:; repeatable', repeated);
}

/** `addModelFlags`, for a command that `estimate` can price. */
export function addPricedModelFlags(command: Command): Command {
  return addModelFlags(command)
    .optionsGroup('Hosted models:')
    .option('--dry-run', 'estimate the cost, and call no model');
}

/** The flags of a stored run that needs a model's weights. */
export function addLocalModelFlags(command: Command): Command {
  command.option('--max-minutes <n>', 'stop after this long, ready to resume', number);
  return addQueueFlags(addEngineFlags(command));
}

/** The flags that hand a command's calls to workers. */
export function addQueueFlags(command: Command): Command {
  return command
    .optionsGroup('Many machines:')
    .option('--queue <url>', 'have the workers of this Redis or Valkey server serve the models, as redis://host:6379')
    .option('--queue-wait <seconds>', 'how long to wait for a worker, or for a lost queue (default: 30)', number);
}

/** The flags that say how a local model is loaded. */
export function addEngineFlags(command: Command): Command {
  return command
    .optionsGroup('Local models:')
    .option('--dtype <type>', 'auto, float32, bfloat16 or int8 (default: auto)')
    .option('--device <device>', 'auto, cpu, mps, cuda or cuda:N (default: auto)')
    .option('--trust-remote-code', "let a model's repository run its own code");
}

function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
