import { type Command, Option } from 'commander';
import type { ExportOptions } from '../../report/export.js';
import type { Bind } from '../command.js';
import { count, plain } from '../format.js';

export function addExport(program: Command, bind: Bind): void {
  const formats = ['answers', 'csv', 'promptfoo', 'inspect', 'lm-eval'];
  const which = 'which probes (default: all, and for the suite of a search its gaps)';
  const command = program
    .command('export')
    .description("write a run's answers as JSON Lines or CSV, or its probes as a suite for another tool")
    .argument('[run]', 'the id of a run', 'last')
    .addOption(new Option('--as <format>', 'what to write').choices(formats).default('answers'))
    .addOption(new Option('--probes <which>', which).choices(['gaps', 'missed', 'all']))
    .option('--out <path>', "a file, or a suite's folder (default: stdout, or the exports folder of --home)")
    .option('--overwrite', 'replace files in --out');
  bind(command, async ({ args: [run], options, isJson, streams }) => {
    const { exportAnswers, exportRun } = await import('../../report/export.js');
    const settings = { ...options, run } as unknown as ExportOptions;
    if (settings.out === undefined && settings.as === 'answers') {
      const { jsonLines } = await import('../../files/output.js');
      for (const line of jsonLines(await exportAnswers(settings))) streams.stdout.write(line);
      return undefined;
    }
    if (settings.out === undefined && settings.as === 'csv' && !isJson) {
      const { toCsv } = await import('../../report/exports/csv.js');
      streams.stdout.write(toCsv(await exportAnswers(settings)));
      return undefined;
    }
    const exported = await exportRun(settings);
    const wrote = `Wrote ${count(exported.count, exported.command ? 'probe' : 'answer')} to ${plain(exported.path)}`;
    return {
      json: exported,
      lines: [wrote, ...(exported.command ? [`In that folder, run: ${exported.command}`] : [])],
    };
  });
}
