import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const SMALL_MODEL = 'hf:HuggingFaceTB/SmolLM2-135M-Instruct';

interface Options {
  cwd?: string;
  env?: Record<string, string | undefined>;
  input?: string;
}

/** Starts the built binary. */
export function startLacuna(args: string[], { cwd, env, input = '' }: Options = {}) {
  const child = spawn(process.execPath, [`${ROOT}bin/lacuna.js`, ...args], { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.stdin.on('error', () => {}).end(input);
  const ended = once(child, 'close').then(([code]) => ({ code, ...output, json: () => JSON.parse(output.stdout) }));
  return { child, output, ended };
}

/** Runs the built binary to its end. */
export function lacuna(args: string[], options?: Options) {
  return startLacuna(args, options).ended;
}
