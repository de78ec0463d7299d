// `lacuna --help` beside an empty Node script, in turns.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../test/support/cli.js';

const ROUNDS = 31;

export default async function startUp(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'lacuna-'));
  writeFileSync(join(folder, 'empty.js'), '');
  const rounds = Array.from({ length: ROUNDS }, () => ({
    empty: milliseconds(join(folder, 'empty.js')),
    help: milliseconds(join(ROOT, 'bin/lacuna.js'), '--help'),
  }));
  rmSync(folder, { recursive: true });
  const median = (name: 'empty' | 'help'): number =>
    rounds.map((round) => round[name]).sort((a, b) => a - b)[ROUNDS >> 1]!;
  const [empty, help] = [median('empty'), median('help')];
  console.log(`--help takes ${help.toFixed(0)} ms, ${(help / empty).toFixed(2)} times as long as an empty script`);
}

function milliseconds(...args: string[]): number {
  const start = performance.now();
  execFileSync(process.execPath, args);
  return performance.now() - start;
}
