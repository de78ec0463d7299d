import { existsSync, readFileSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { lock } from 'proper-lockfile';
import { digest } from '../../digest.js';
import { codeOf, LacunaError, ModelError, messageOf, throwIfInterrupted } from '../../errors.js';
import type { Watcher } from '../../progress.js';
import { findPython, runPython } from './python.js';

export const ENGINE_FOLDER = fileURLToPath(new URL('../../../engine', import.meta.url));

const REQUIREMENTS = join(ENGINE_FOLDER, 'requirements.txt');
const LOCK_POLL_MS = 500;
/** A lock that its holder has not touched for this long belongs to a process that was killed. */
const LOCK_STALE_MS = 20_000;

/** The virtual environment for today's pinned versions. It is ready once its marker, written last, exists. */
export function environment(): { folder: string; python: string; marker: string; isReady: boolean } {
  const folder = join(cacheFolder(), `engine-${digest(readFileSync(REQUIREMENTS, 'utf8').match(/\S+/g)).slice(0, 8)}`);
  const python = join(folder, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');
  const marker = join(folder, 'ready');
  return { folder, python, marker, isReady: existsSync(marker) && existsSync(python) };
}

/** The interpreter that runs the engine: `LACUNA_PYTHON`, or an environment that is made on first use. */
export async function ensurePython(watcher: Watcher): Promise<string> {
  if (process.env.LACUNA_PYTHON) return (await findPython()).command;
  const { folder, python, isReady } = environment();
  if (isReady) return python;
  const base = await findPython();
  try {
    await mkdir(cacheFolder(), { recursive: true });
    const unlock = await waitForLock(folder, watcher);
    try {
      if (!environment().isReady) await install(base.command, watcher);
    } finally {
      await unlock().catch(() => {});
    }
  } catch (error) {
    throwIfInterrupted(watcher.signal);
    if (error instanceof LacunaError) throw error;
    throw new ModelError(
      `Cannot set up the engine in ${folder}: ${messageOf(error)}. LACUNA_CACHE names another folder.`,
    );
  }
  return python;
}

async function install(basePython: string, watcher: Watcher): Promise<void> {
  const { folder, python, marker } = environment();
  const step = async (command: string, args: string[], advice: string): Promise<void> => {
    const onLine = (line: string): void =>
      watcher.onProgress?.({ phase: 'Installing the engine', detail: brief(line) });
    const failure = await runPython(command, args, { signal: watcher.signal, onLine });
    if (failure !== undefined) throw new ModelError(`Could not install the engine: ${failure}\n${advice}`);
  };
  watcher.onNotice?.(`Local models need PyTorch. Installing it once, in ${folder}.`);
  await rm(folder, { recursive: true, force: true });
  await step(basePython, ['-m', 'venv', folder], 'On Debian and Ubuntu, install the python3-venv package.');
  await step(
    python,
    ['-m', 'pip', 'install', '--no-input', '--no-compile', '--disable-pip-version-check', '-r', REQUIREMENTS],
    "Check the network, the free disk space and pip's configuration. LACUNA_PYTHON can name a Python that has PyTorch.",
  );
  await writeFile(marker, '');
}

/** pip's lines hold addresses, and an index's address may hold a password. */
function brief(line: string): string {
  return line.replace(/\S+:\/\/\S+/g, '').slice(0, 60);
}

async function waitForLock(folder: string, { signal, onProgress }: Watcher): Promise<() => Promise<void>> {
  for (;;) {
    try {
      return await lock(folder, { realpath: false, stale: LOCK_STALE_MS, onCompromised: () => {} });
    } catch (error) {
      if (codeOf(error) !== 'ELOCKED') throw error;
    }
    onProgress?.({ phase: 'Waiting for another process to install the engine' });
    await setTimeout(LOCK_POLL_MS, undefined, { signal });
  }
}

function cacheFolder(): string {
  const { LACUNA_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const usual = process.platform === 'darwin' ? join(homedir(), 'Library/Caches') : join(homedir(), '.cache');
  return LACUNA_CACHE || join(XDG_CACHE_HOME || LOCALAPPDATA || usual, 'lacuna');
}
