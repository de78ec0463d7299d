export type FlawKind =
  | 'duplicate-name'
  | 'unknown-name'
  | 'name-clash'
  | 'too-few-outcomes'
  | 'duplicate-outcome'
  | 'reversed-range'
  | 'overlapping-ranges'
  | 'mixed-outcomes'
  | 'always-ruled-out'
  | 'never-ruled-out'
  | 'useless-action'
  | 'missing-observation'
  | 'range-as-observation'
  | 'unmatched-observation'
  | 'ambiguous-observation'
  | 'valid-truth-ruled-out'
  | 'other-truth-survives'
  | 'needs-no-action'
  | 'duplicate-seed'
  | 'duplicate-task';

export interface Flaw {
  kind: FlawKind;
  /** Such as `tasks.jsonl, line 3` or `kitchen.json, action "Taste"`. */
  place: string;
  message: string;
}

export function quote(...names: readonly string[]): string {
  return names.map((name) => JSON.stringify(name)).join(', ');
}

/** The values that occur more than once. */
export function duplicatesIn(values: readonly string[]): string[] {
  const seen = new Set<string>();
  return [...new Set(values.filter((value) => seen.has(value) || !seen.add(value)))];
}
