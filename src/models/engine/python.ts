import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { ModelError } from '../../errors.js';

const OLDEST_MINOR = 10;
const CANDIDATES = ['python3', 'python', 'python3.13', 'python3.12', 'python3.11', 'python3.10'];

/** `LACUNA_PYTHON`, or else the first Python on the path that is new enough. */
export async function findPython(): Promise<{ command: string; version: string }> {
  const named = process.env.LACUNA_PYTHON;
  for (const command of named ? [named] : CANDIDATES) {
    let version = '';
    await runPython(command, ['--version'], {
      onLine: (line) => {
        version = /^Python (3\.\d+\S*)/.exec(line)?.[1] ?? version;
      },
    });
    if (Number(version.split('.')[1]) >= OLDEST_MINOR) return { command, version };
  }
  throw new ModelError(
    named
      ? `LACUNA_PYTHON is "${named}", which is not Python 3.${OLDEST_MINOR} or later. Correct it, or unset it.`
      : `Local models need Python 3.${OLDEST_MINOR} or later, and there is none on the path. Install it, or name one ` +
          'with LACUNA_PYTHON. Hosted models need no Python.',
  );
}

/** Runs Python to its end. Returns the reason if it fails. */
export function runPython(
  command: string,
  args: string[],
  { signal, onLine }: { signal?: AbortSignal; onLine: (line: string) => void },
): Promise<string | undefined> {
  return new Promise((resolve, reject) => {
    const child = spawn(command, args, { signal, stdio: ['ignore', 'pipe', 'pipe'] });
    let [lastLine, lastComplaint] = ['', ''];
    createInterface(child.stdout).on('line', (line) => {
      lastLine = line.trim() || lastLine;
      onLine(line.trim());
    });
    createInterface(child.stderr).on('line', (line) => {
      lastComplaint = line.trim() || lastComplaint;
    });
    child.on('error', (error) => (signal?.aborted ? reject(error) : resolve(error.message)));
    child.on('close', (code) => resolve(code === 0 ? undefined : lastComplaint || lastLine || `exit code ${code}`));
  });
}
