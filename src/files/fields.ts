export type Fields = Record<string, unknown>;

/** `Answer Index`, `answer_index` and `answerIndex` are one name. */
export function simplifyName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

/** The first of these names that is among `keys`, whatever its case or spacing, as `keys` spells it. */
export function findKey(keys: readonly string[], names: readonly string[]): string | undefined {
  let simplified: string[] | undefined;
  for (const name of names) {
    if (keys.includes(name)) return name;
    simplified ??= keys.map(simplifyName);
    const index = simplified.indexOf(simplifyName(name));
    if (index >= 0) return keys[index];
  }
  return undefined;
}

/** The value under the first of these names that the record has, whatever its case or spacing. */
export function findField(fields: Fields, names: readonly string[]): unknown {
  const key = findKey(Object.keys(fields), names);
  return key === undefined ? undefined : fields[key];
}

/** As `findField`, for a string, number or truth value, given as trimmed text. A blank counts as missing. */
export function findText(fields: Fields, names: readonly string[]): string | undefined {
  const value = findField(fields, names);
  return value === undefined || typeof value === 'object' ? undefined : String(value).trim() || undefined;
}

/** A row's values under the names of its columns. A short row is filled with blanks. */
export function zipFields(names: readonly string[], values: readonly unknown[]): Fields {
  return Object.fromEntries(names.map((name, index) => [name, values[index] ?? '']));
}
