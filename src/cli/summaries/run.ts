import type { RunSummary } from '../../history/jobs.js';
import type { Printout } from '../command.js';

/** How a run of any kind is printed, by the command that made it, by `show` and by `resume`. */
export function printRun(summary: RunSummary): Printout {
  return { json: summary, lines: [summary.run] };
}
