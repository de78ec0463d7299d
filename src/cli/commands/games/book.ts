import type { Command } from 'commander';
import type { WriteGameBooksOptions } from '../../../games/book.js';
import { type Bind, number, type Options } from '../../command.js';
import { count } from '../../format.js';
import { addModelFlags } from '../../model-flags.js';
import { addTaskFlags } from './task-flags.js';

export function addBook(games: Command, bind: Bind): void {
  const command = addTaskFlags(games.command('book'))
    .description("write each task's book, from the template or by a model")
    .option('--out <dir>', 'the folder for the books')
    .option('--writer <model>', 'writes the books in prose (default: the exact template)')
    .option('--checker <model>', 'reads each rule back from a book (default: the writer)')
    .option('--books <path>', 'existing books, to check and revise')
    .option('--rounds <n>', 'the most drafts of one book (default: 3)', number);
  bind(addModelFlags(command), async ({ options }) => {
    const { writeGameBooks } = await import('../../../games/book.js');
    const { printRun } = await import('../../summaries/run.js');
    const result = await writeGameBooks(options as Options & WriteGameBooksOptions);
    if ('run' in result) return printRun(result);
    return { json: result, lines: [`Wrote ${count(result.count, 'book')} to ${result.path}.`] };
  });
}
