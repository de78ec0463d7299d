import type { Command } from 'commander';
import { type Bind, number } from '../../command.js';
import { addPricedModelFlags } from '../../model-flags.js';

export function addPlay(games: Command, bind: Bind): void {
  const command = games
    .command('play')
    .description('have a model play, or play yourself')
    .option('--model <model>', 'the player (default: hf:HuggingFaceTB/SmolLM2-360M-Instruct)')
    .option('--human', 'play in the terminal')
    .option('--domain <paths...>', 'domain files or folders (default: the five that come with Lacuna)')
    .option('--tasks <paths...>', 'task files or folders (default: fresh easy tasks)')
    .option(
      '--limit <n>',
      'the most tasks of each file, or how many to sample from each domain (default: all, or 10)',
      number,
    )
    .option('--books <path>', 'a folder of books, or one book for all tasks (default: the template)')
    .option('--anonymise', 'show symbols in place of names')
    .option('--repeats <n>', 'games of each task (default: 1)', number)
    .option('--max-steps <n>', 'moves a game, the final answer included (default: 50)', number)
    .option('--budget <n>', 'the most moves that the model is asked for', number)
    .option('--format <format>', 'auto, likelihood (among the legal moves) or text (default: auto)')
    .option('--temperature <n>', 'of the moves (default: 0, or 0.7 with repeats)', number)
    .option('--max-reply-tokens <n>', 'of one written reply (default: 8192, or 512 for a local model)', number)
    .option('--strict', 'read replies with the published reader alone');
  bind(addPricedModelFlags(command), async ({ options: { human, dryRun, ...options }, streams }) => {
    if (human) return (await import('./human.js')).playInTerminal(options, streams);
    if (dryRun) return (await import('../../summaries/estimate.js')).printEstimate('games play', options);
    const { playGames } = await import('../../../games/play.js');
    const { printRun } = await import('../../summaries/run.js');
    return printRun(await playGames(options));
  });
}
