import { createRequire } from 'node:module';
import { Command } from 'commander';
import type { Bind } from './command.js';
import { addCompare } from './commands/compare.js';
import { addDiscover } from './commands/discover.js';
import { addDismiss } from './commands/dismiss.js';
import { addDoctor } from './commands/doctor.js';
import { addEval } from './commands/eval.js';
import { addExport } from './commands/export.js';
import { addGames } from './commands/games/games.js';
import { addIndex } from './commands/index-corpus.js';
import { addInspect } from './commands/inspect.js';
import { addOod } from './commands/ood/ood.js';
import { addRepair } from './commands/repair.js';
import { addReport } from './commands/report.js';
import { addResume } from './commands/resume.js';
import { addRuns } from './commands/runs.js';
import { addShow } from './commands/show.js';
import { addWorker } from './commands/worker.js';
import type { Streams } from './terminal.js';

const { version, description } = createRequire(import.meta.url)('../../package.json');

export function createProgram(bind: Bind, streams: Streams): Command {
  const program = new Command('lacuna')
    .description(description)
    .version(version)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => streams.stdout.write(text),
      writeErr: (text) => streams.stderr.write(text),
    });

  addDiscover(program, bind);

  addRepair(program, bind);

  addInspect(program, bind);
  addIndex(program, bind);

  addGames(program, bind);

  addOod(program, bind);

  addEval(program, bind);
  addCompare(program, bind);
  addRuns(program, bind);

  addShow(program, bind);

  addResume(program, bind);

  addReport(program, bind);
  addDismiss(program, bind);
  addExport(program, bind);

  addWorker(program, bind);

  addDoctor(program, bind);

  return program;
}
