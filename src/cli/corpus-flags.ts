import type { Command } from 'commander';

/** The flags of every command that reads a corpus. */
export function addCorpusFlags(command: Command): Command {
  return command
    .optionsGroup('Reading rows:')
    .option('--text-field <name>', "the field or column that holds a document's text (default: guessed)")
    .option('--title-field <name>', 'the one that holds its title')
    .option('--id-field <name>', 'the one that holds its id');
}
