import type { Command } from 'commander';
import type { GameDomainFromGraphOptions } from '../../../games/from-graph.js';
import { type Bind, number, type Options } from '../../command.js';
import { count, plain } from '../../format.js';
import { addGraphFlags } from '../../graph-flags.js';

export function addFromGraph(games: Command, bind: Bind): void {
  const command = games
    .command('from-graph')
    .description('build a domain from a knowledge graph, with no model')
    .argument('<inputs...>', "the graph's files or folders")
    .option('--out <file>', 'where to write the domain')
    .option('--relation <names...>', 'relations to ask about (default: the one that tells the most entities apart)')
    .option('--reverse', 'make the tails the truths, in place of the heads')
    .option('--truths <n>', 'the most truths (default: 40)', number)
    .option('--actions <n>', 'the most actions (default: 40)', number);
  bind(addGraphFlags(command), async ({ args: [inputs], options }) => {
    const { gameDomainFromGraph } = await import('../../../games/from-graph.js');
    const result = await gameDomainFromGraph({ ...options, inputs } as Options & GameDomainFromGraphOptions);
    const size = `${count(result.truths, 'truth')} and ${count(result.actions, 'action')}`;
    return { json: result, lines: [plain(`Wrote ${size} to ${result.path}, from: ${result.relations.join('; ')}`)] };
  });
}
