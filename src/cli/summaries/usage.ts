import { formatUsd } from '../../models/money/price.js';
import type { RunUsage } from '../../models/usage.js';
import { table } from '../format.js';

/** The calls, tokens and dollars of each role, after a blank line. Nothing for a run that was free. */
export function usageLines({ roles: byRole, ...total }: RunUsage): string[] {
  if (total.usd === 0) return [];
  const roles = Object.entries(byRole);
  const rows = [...roles, ...(roles.length > 1 ? [['total', total] as const] : [])].map(([role, usage]) => [
    role,
    ...[usage.calls, usage.cachedCalls, usage.inputTokens, usage.outputTokens].map((n) => n.toLocaleString('en')),
    formatUsd(usage.usd),
  ]);
  const lines = ['', ...table([['Role', 'Calls', 'Cached', 'Tokens in', 'Tokens out', 'Cost'], ...rows])];
  return total.usd === null ? [...lines, '  For a cost, the model must report its tokens and have a --price.'] : lines;
}
