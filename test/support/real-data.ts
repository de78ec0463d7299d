import { existsSync } from 'node:fs';
import { describe } from 'vitest';
import { DATA } from './data-folder.js';

export { DATA };

const isPresent = existsSync(DATA);
if (!isPresent) console.warn(`The real-data suite was skipped: there is no ${DATA}. LACUNA_DATA names the folder.`);

export const describeWithData = describe.skipIf(!isPresent);
