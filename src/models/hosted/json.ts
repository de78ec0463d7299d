/** Undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** What lies at a path such as `choices.0.text` in data of unknown shape, or undefined. */
export function at(data: unknown, path: string): unknown {
  return path
    .split('.')
    .reduce((value, key) => (typeof value === 'object' && value !== null ? Reflect.get(value, key) : undefined), data);
}

/** The first of these paths that holds a count or an amount. */
export function amountAt(data: unknown, ...paths: string[]): number | undefined {
  return paths.map((path) => at(data, path)).find((value): value is number => typeof value === 'number' && value >= 0);
}
