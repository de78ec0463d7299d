import { existsSync } from 'node:fs';
import type { Command, Option } from 'commander';
import { InputError, messageOf } from '../errors.js';
import { simplifyName } from '../files/fields.js';
import { isObject } from '../files/json.js';
import { readText } from '../files/text.js';

const DEFAULT_FILE = 'lacuna.yaml';

type Section = Record<string, unknown>;

/**
 * Fills in the flags that the command line left out. A key at the top serves every command that has such a flag, and a
 * section named after a command serves that command alone.
 */
export async function applyConfig(command: Command): Promise<void> {
  const file: string | undefined = command.opts().config ?? (existsSync(DEFAULT_FILE) ? DEFAULT_FILE : undefined);
  if (file === undefined) return;
  const path: Command[] = [];
  for (let step: Command | null = command; step; step = step.parent) path.unshift(step);
  applySection(file, await readConfig(file), path);
}

async function readConfig(file: string): Promise<Section> {
  const { parse } = await import('yaml');
  const text = await readText(file);
  let content: unknown;
  try {
    content = parse(text) ?? {};
  } catch (error) {
    throw new InputError(`${file}: ${messageOf(error).split('\n')[0]}`);
  }
  if (!isObject(content)) throw new InputError(`${file}: expected lines such as "budget: 300".`);
  return content;
}

function applySection(file: string, section: Section, [scope, ...inner]: Command[]): void {
  const command = inner.at(-1) ?? scope!;
  let innerSection: Section | undefined;
  for (const [key, value] of Object.entries(section)) {
    const named = scope!.commands.find((child) => child.name() === simplifyName(key));
    if (named && isObject(value)) {
      if (named === inner[0]) innerSection = value;
      continue;
    }
    if (!knowsFlag(scope!, key)) throw new InputError(`${file}: "${key}" is not a flag of "${scope!.name()}".`);
    const option = findFlag(command, key);
    // A run's own settings outrank a file that serves every command.
    const isForAnother = command.name() === 'resume' && inner.length > 0 && simplifyName(key) !== 'home';
    if (option && value !== null && !isForAnother) setFlag(file, command, option, value);
  }
  if (innerSection) applySection(file, innerSection, inner);
}

function setFlag(file: string, command: Command, option: Option, value: unknown): void {
  const name = option.attributeName();
  if (command.getOptionValueSource(name) === 'cli') return;
  try {
    command.setOptionValueWithSource(name, convert(option, value), 'config');
  } catch (error) {
    throw new InputError(`${file}: ${JSON.stringify(value)} is no value for "${option.name()}". ${messageOf(error)}`);
  }
}

function convert(option: Option, value: unknown): unknown {
  if (!option.required && !option.optional) {
    if (!/^(true|yes|on|false|no|off)$/i.test(String(value))) throw new Error('It must be true or false.');
    return /^(true|yes|on)$/i.test(String(value)) !== option.negate;
  }
  const texts = [value].flat().map(String);
  if (option.parseArg) return texts.reduce<unknown>((previous, text) => option.parseArg!(text, previous), undefined);
  return option.variadic ? texts : String(value);
}

function findFlag(command: Command, key: string): Option | undefined {
  return command.options.find((option) => simplifyName(option.name()) === simplifyName(key));
}

function knowsFlag(command: Command, key: string): boolean {
  return findFlag(command, key) !== undefined || command.commands.some((child) => knowsFlag(child, key));
}
