import type { Command } from 'commander';
import { LacunaError } from '../../errors.js';
import type { Bind } from '../command.js';
import { table } from '../format.js';

export function addDoctor(program: Command, bind: Bind): void {
  const command = program
    .command('doctor')
    .description('say what is installed and what is missing')
    .option('--install', 'set up the engine for local models now');
  bind(command, async ({ options }) => {
    const { doctor } = await import('../../history/doctor.js');
    const diagnosis = await doctor(options);
    const missing = diagnosis.findings.findLast(({ status }) => status === 'missing');
    if (options.install && missing) throw new LacunaError(missing.detail);
    return {
      json: diagnosis,
      lines: table(diagnosis.findings.map(({ name, status, detail }) => [name, status, detail])),
    };
  });
}
