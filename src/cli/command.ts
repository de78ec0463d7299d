import { type Command, InvalidArgumentError } from 'commander';
import type { RunSummary } from '../history/jobs.js';
import type { Watcher } from '../progress.js';
import type { Streams } from './terminal.js';

/** What a command gives back: one JSON value for `--json`, and lines for a person. */
export interface Printout {
  json: unknown;
  lines: string[];
  /** Set when a gate was not met, to say why. The exit code is then 3. */
  unmetGate?: string;
  /** Set for a stored run, whose report is then written. */
  run?: RunSummary;
}

/** The flags as the library's options, with the signal and the progress display. The library checks them. */
export type Options = Required<Watcher> & { home?: string; seed?: number; [flag: string]: unknown };

export interface Invocation {
  /** The positional arguments; a variadic one is an array. */
  args: unknown[];
  options: Options;
  isJson: boolean;
  streams: Streams;
}

/** A command that writes to stdout itself returns nothing. */
export type Action = (invocation: Invocation) => Promise<Printout | undefined>;

/** Gives a command the flags that all share, and its action. An action imports the library lazily, for a quick start. */
export type Bind = (command: Command, action: Action) => void;

export function number(value: string): number {
  if (value.trim() === '' || !Number.isFinite(Number(value))) throw new InvalidArgumentError('It must be a number.');
  return Number(value);
}
