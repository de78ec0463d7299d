import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe } from 'vitest';
import { ROOT } from './cli.js';

/** Public data sets, whose licences keep them out of the repository. */
export const DATA = process.env.LACUNA_DATA ?? resolve(ROOT, '../shared/data');

const isPresent = existsSync(DATA);
if (!isPresent) console.warn(`The real-data suite was skipped: there is no ${DATA}. LACUNA_DATA names the folder.`);

export const describeWithData = describe.skipIf(!isPresent);
