import type { Command } from 'commander';

export function addTaskFlags(command: Command): Command {
  return command
    .option('--domain <file>', "a domain's JSON file")
    .option('--tasks <file>', "a JSON Lines file of that domain's tasks");
}
