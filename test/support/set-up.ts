import { ensurePython } from '../../src/models/engine/environment.js';

/** Installs the engine before the first test, so that no test's time limit has to cover a download. */
export default async function setUp(): Promise<void> {
  await ensurePython({ onNotice: console.log });
}
