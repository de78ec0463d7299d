// Runs the modules of `engine/tests/`, which write what they measure as JSON.
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ENGINE_FOLDER, ensurePython } from '../../src/models/engine/environment.js';
import { engineVariables } from '../../src/models/engine/process.js';

/** Gives what the module wrote to `output`. */
export async function runEngineModule<Figures>(module: string, args: string[], output: string): Promise<Figures> {
  const options = { cwd: ENGINE_FOLDER, env: engineVariables(), maxBuffer: 2 ** 26 };
  await promisify(execFile)(await ensurePython({}), ['-m', module, ...args], options);
  return JSON.parse(readFileSync(output, 'utf8'));
}

/** For a module that takes `IN OUT`. Both files are put in `folder`. */
export function askEngineModule<Figures>(module: string, request: object, folder: string): Promise<Figures> {
  const [input, output] = [join(folder, 'request.json'), join(folder, 'figures.json')];
  writeFileSync(input, JSON.stringify(request));
  return runEngineModule(module, [input, output], output);
}
