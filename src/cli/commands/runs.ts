import type { Command } from 'commander';
import type { Bind } from '../command.js';
import { table } from '../format.js';

export function addRuns(program: Command, bind: Bind): void {
  bind(program.command('runs').description('list the stored runs, newest first'), async ({ options }) => {
    const { runs } = await import('../../history/history.js');
    const all = await runs(options);
    const rows = all.map(({ id, status, created, settings }) => [
      id,
      status,
      created.slice(0, 16).replace('T', ' '),
      String(settings.model ?? ''),
    ]);
    const lines = all.length > 0 ? table([['Run', 'Status', 'Started (UTC)', 'Model'], ...rows]) : ['No runs yet.'];
    return { json: all, lines };
  });
}
