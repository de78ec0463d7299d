import { formatUsd } from '../../models/money/price.js';
import { totalUsage, type Usage } from '../../models/usage.js';
import { table } from '../format.js';

/** A table of the calls, tokens and dollars of each role, from `Ledger.byRole()`. */
export function usageLines(byRole: Readonly<Record<string, Usage>>): string[] {
  const roles = Object.entries(byRole);
  if (roles.length === 0) return [];
  const total = totalUsage(Object.values(byRole));
  const rows = [...roles, ...(roles.length > 1 ? [['total', total] as const] : [])].map(([role, usage]) => [
    role,
    ...[usage.calls, usage.cachedCalls, usage.inputTokens, usage.outputTokens].map((n) => n.toLocaleString('en')),
    formatUsd(usage.usd),
  ]);
  const lines = table([['Role', 'Calls', 'Cached', 'Tokens in', 'Tokens out', 'Cost'], ...rows]);
  return total.usd === null ? [...lines, '  For a cost, the model must report its tokens and have a --price.'] : lines;
}
