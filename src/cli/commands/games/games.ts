import type { Command } from 'commander';
import type { Bind } from '../../command.js';
import { addBook } from './book.js';
import { addCheck } from './check.js';
import { addExport } from './export.js';
import { addFromGraph } from './from-graph.js';
import { addGenerate } from './generate.js';
import { addPlay } from './play.js';
import { addPropose } from './propose.js';
import { addScore } from './score.js';
import { addSolve } from './solve.js';

export function addGames(program: Command, bind: Bind): void {
  const games = program.command('games').description('test reasoning with fresh games, scored against the optimum');
  const commands = [addPlay, addGenerate, addCheck, addSolve, addScore, addBook, addExport, addPropose, addFromGraph];
  for (const add of commands) add(games, bind);
}
