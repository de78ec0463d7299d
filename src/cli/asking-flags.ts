import type { Command } from 'commander';
import { number } from './command.js';

/** The flags of every command that puts questions to a subject. */
export function addAskingFlags(command: Command): Command {
  return command
    .optionsGroup('Asking:')
    .option('--format <format>', 'auto, likelihood, letter-likelihood, letters or open (default: auto)')
    .option('--system <file>', "a file that holds the subject's system prompt")
    .option('--order <order>', 'show lettered options rotated, or as given')
    .option('--max-reply-tokens <n>', 'the longest reply, with reasoning (default: 2048, local models 256)', number)
    .option('--temperature <t>', 'the temperature of written replies (default: 0)', number);
}
