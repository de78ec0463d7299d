import { InputError } from '../errors.js';
import { loadGaps } from '../probes/gaps.js';
import { findRun } from '../store/runs.js';
import type { Store } from '../store/store.js';
import type { Suite } from './benchmarks/load.js';

/** The confirmed gaps of a search, as questions for any model. */
export function gapSuite(store: Store, name: string): Suite {
  const { id, kind } = findRun(store, name);
  if (kind !== 'discover') {
    throw new InputError(`Run ${id} has no gaps: only "lacuna discover" finds them. "lacuna runs" lists the runs.`);
  }
  return { name: id, probes: loadGaps(store, id).map(({ miss }) => miss.probe) };
}
