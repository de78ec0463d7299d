import { InputError } from '../errors.js';
import { LIMITS, NESTING_REFUSAL } from './limits.js';
import { placeOf, type Source } from './source.js';
import { countLineEnds, readText } from './text.js';

/** A whole JSON file. Comments and trailing commas, which people type, are allowed. */
export async function readJson(source: Source): Promise<unknown> {
  return parseJson(source, await readText(source));
}

/** One JSON value, which starts on this line of the source. */
export async function parseJson(source: Source, text: string, line = 1): Promise<unknown> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    value = await parseLeniently(source, text, line);
  }
  if (isDeeperThan(value, LIMITS.nesting)) throw new InputError(`${placeOf(source, line)}: ${NESTING_REFUSAL}`);
  return value;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

async function parseLeniently(source: Source, text: string, line: number): Promise<unknown> {
  const { parse, printParseErrorCode } = await import('jsonc-parser');
  const errors: import('jsonc-parser').ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  if (!errors[0]) return value;
  const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
  const place = placeOf(source, line + countLineEnds(text, 0, errors[0].offset));
  throw new InputError(`${place}: this is not valid JSON (${cause.toLowerCase()}).`);
}

function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(inner, levels - 1));
}
