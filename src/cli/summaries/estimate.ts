import { type EstimateOptions, estimate } from '../../history/estimate.js';
import { formatUsd } from '../../models/money/price.js';
import type { EstimatedUsage } from '../../runs/estimate.js';
import type { Printout } from '../command.js';
import { table } from '../format.js';

/** What `--dry-run` prints in place of a command's summary. */
export async function printEstimate(command: EstimateOptions['command'], options: object): Promise<Printout> {
  const json = await estimate({ ...options, command } as EstimateOptions);
  const { roles, ...total } = json.usage;
  const rows = Object.entries(roles).map(([role, usage]) => [role, ...cells(usage), usage.model]);
  const lines = [
    'An estimate: no model was called, and nothing is taken to be cached.',
    '',
    ...table([
      ['Role', 'Calls', 'Tokens in', 'Tokens out', 'Cost', 'At full length', 'Model'],
      ...rows,
      ...(rows.length > 1 ? [['total', ...cells(total), '']] : []),
    ]),
    '',
    total.usd === null
      ? 'Give an unknown price with --price <input>,<output>, in dollars for a million tokens.'
      : 'A reasoning model can take its replies to full length. --max-usd sets a firm limit.',
  ];
  const { maxUsd = Number.POSITIVE_INFINITY } = options as { maxUsd?: number };
  if ((total.usd ?? 0) > maxUsd) lines.push(`--max-usd ${maxUsd} would probably end the run early.`);
  return { json, lines };
}

function cells({ calls, inputTokens, outputTokens, usd, highUsd }: EstimatedUsage): string[] {
  return [...[calls, inputTokens, outputTokens].map((n) => n.toLocaleString('en')), formatUsd(usd), formatUsd(highUsd)];
}
