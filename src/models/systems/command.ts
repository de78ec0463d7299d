import { spawn } from 'node:child_process';
import { Failure } from '../traffic/failure.js';

const MAX_OUTPUT_BYTES = 16 * 2 ** 20;
const KEPT_ERROR_LENGTH = 4000;
/** What a shell exits with when it cannot find or run the program. */
const CANNOT_RUN = [126, 127, 9009];

/** Runs the user's command in a shell and returns its output. The input goes to stdin, never into the command. */
export function runCommand(command: string, input: string, signal?: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    // In a group of its own, a whole pipeline can be ended.
    const detached = process.platform !== 'win32';
    const child = spawn(command, { shell: true, detached, windowsHide: true });
    const output: Buffer[] = [];
    let [size, errors] = [0, ''];

    const kill = (): void => {
      try {
        if (child.pid !== undefined) process.kill(detached ? -child.pid : child.pid, 'SIGKILL');
      } catch {
        // It has ended by itself.
      }
      child.stdout.destroy();
      child.stderr.destroy();
    };
    signal?.addEventListener('abort', kill);

    child.stdout.on('data', (chunk: Buffer) => {
      output.push(chunk);
      size += chunk.length;
      if (size <= MAX_OUTPUT_BYTES) return;
      reject(new Failure('it printed more than 16 MiB', 'give-up'));
      kill();
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      errors = (errors + text).slice(-KEPT_ERROR_LENGTH);
    });
    child.on('error', (error) => reject(new Failure(`it cannot be started (${error.message})`, 'stop')));
    child.on('close', (code, killedBy) => {
      signal?.removeEventListener('abort', kill);
      if (code === 0) return resolve(Buffer.concat(output).toString());
      const lastLines = errors.trim().split(/\r?\n/).slice(-5).join(' | ');
      const message = `it ended with ${killedBy ?? `exit code ${code}`}${lastLines && `: ${lastLines}`}`;
      reject(new Failure(message, CANNOT_RUN.includes(code ?? 0) ? 'stop' : 'retry'));
    });
    // A command need not read its input.
    child.stdin.on('error', () => {}).end(input);
  });
}
