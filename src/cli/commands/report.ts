import type { Command } from 'commander';
import type { Bind } from '../command.js';
import { plain } from '../format.js';

export function addReport(program: Command, bind: Bind): void {
  const command = program
    .command('report')
    .description('write an HTML report that works offline')
    .argument('[runs...]', 'the ids of runs; several are set side by side (default: last)')
    .option('--out <file>', 'the file to write (default: in the reports folder of --home)')
    .option('--overwrite', 'replace a file that is not a report');
  bind(command, async ({ args: [runs], options }) => {
    const { report } = await import('../../history/report.js');
    const written = await report({ ...options, runs: runs as string[] });
    return { json: written, lines: [`Report: ${plain(written.path)}`] };
  });
}
