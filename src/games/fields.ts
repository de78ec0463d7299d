import { z } from 'zod';
import { InputError } from '../errors.js';
import { findField } from '../files/fields.js';
import { isObject } from '../files/json.js';

/** An object whose keys may be spelled in any way: `valid_truth`, `validTruth` or `Valid Truth`. */
export function anySpelling<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const respell = (value: unknown): unknown =>
    isObject(value) ? Object.fromEntries(Object.keys(shape).map((key) => [key, findField(value, [key])])) : value;
  return z.preprocess(respell, z.object(shape));
}

export const nameField = z.preprocess(
  (value) => (typeof value === 'number' || typeof value === 'boolean' ? String(value) : value),
  z.string().regex(/\S/, 'expected a name, not a blank'),
);

export const numberField = z.preprocess((value) => numberIn(value) ?? value, z.number());

/** A number, also when it was saved as text. */
export function numberIn(value: unknown): number | undefined {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && /^\s*[+-]?\d+(\.\d+)?(e[+-]?\d+)?\s*$/i.test(value) ? Number(value) : undefined;
}

export function describeIssues({ issues }: z.ZodError): string[] {
  return issues.map(({ path, message }) => {
    const cause = message.replace('Invalid input: ', '').replace('received undefined', 'but it is missing');
    return path.length === 0 ? cause : `${z.core.toDotPath(path)}: ${cause}`;
  });
}

/** `what` is such as "a task". */
export function parseFields<Value>(schema: z.ZodType<Value>, value: unknown, place: string, what: string): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new InputError(`${place}: this is not ${what} (${describeIssues(parsed.error).slice(0, 3).join('; ')}).`);
}
