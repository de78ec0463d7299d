import type { Command } from 'commander';
import { number } from './command.js';

/** The flags of every command that reads a graph. */
export function addGraphFlags(command: Command): Command {
  return command
    .optionsGroup('Reading a graph:')
    .option('--columns <head,relation,tail>', 'the three columns, by name or number (default: guessed)', listOfNames)
    .option('--language <tag>', 'the language of RDF labels and values (default: en)')
    .option(
      '--backward-rows <how>',
      "skip, turn or keep rows that contradict their relation's template (default: skip)",
    );
}

/** The flags of the commands that take a corpus or, with `--graph`, a graph. */
export function addGraphChoiceFlags(command: Command): Command {
  return addGraphFlags(command)
    .option('--graph', 'the files hold a knowledge graph')
    .option('--templates <file>', 'wordings by relation, such as "{head} was born in {tail}."');
}

export function addGraphSearchFlags(command: Command): Command {
  return addGraphChoiceFlags(command)
    .optionsGroup('Searching a graph:')
    .option('--seed-entities <names or file>', 'where the search starts; may be repeated', repeated)
    .option('--multi-hop <share>', 'the share of probes that ask along a path (default: 0.1)', number)
    .option('--hops <n>', 'the most edges in such a path, 2 to 5 (default: 2)', number)
    .option('--depth <n>', 'how far a tree or a walk goes from its seed (default: 5)', number)
    .option('--width <n>', 'mcts and degree: the most children of a node (default: 15)', number)
    .option('--simulations <n>', 'mcts and degree: simulations for each tree (default: 100)', number)
    .option('--puct <x>', 'mcts and degree: the weight of exploration (default: 2.5)', number);
}

function listOfNames(value: string, previous: string[] = []): string[] {
  return [...previous, ...value.split(',').map((name) => name.trim())];
}

function repeated(value: string, previous: string[] = []): string[] {
  return [...previous, value];
}
