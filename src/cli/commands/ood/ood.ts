import type { Command } from 'commander';
import type { Bind } from '../../command.js';
import { addBench } from './bench.js';
import { addFit } from './fit.js';
import { addScore } from './score.js';

export function addOod(program: Command, bind: Bind): void {
  const ood = program.command('ood').description('flag inputs that lie outside what a model was tuned on');
  addFit(ood, bind);
  addScore(ood, bind);
  addBench(ood, bind);
}
