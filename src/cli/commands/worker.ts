import type { Command } from 'commander';
import type { WorkerOptions } from '../../models/queue/worker.js';
import { type Bind, number } from '../command.js';
import { count } from '../format.js';
import { addEngineFlags, addSystemFlags } from '../model-flags.js';

export function addWorker(program: Command, bind: Bind): void {
  const command = program
    .command('worker')
    .description('serve models to runs on other machines, until Ctrl-C')
    .option('--queue <url>', 'the Redis or Valkey server, as redis://host:6379')
    .option('--model <models...>', 'the models to serve as subject, writer or checker')
    .option('--embedder <models...>', 'the embedders to serve')
    .option('--concurrency <n>', 'calls to each hosted model at once (default: 16, or 4 for exec:)', number);
  bind(addSystemFlags(addEngineFlags(command)), async ({ options: { home, seed, ...options } }) => {
    const { worker } = await import('../../models/queue/worker.js');
    const summary = await worker(options as unknown as WorkerOptions);
    return { json: summary, lines: [`Answered ${count(summary.calls, 'call')}.`] };
  });
}
