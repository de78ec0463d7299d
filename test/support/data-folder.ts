import { resolve } from 'node:path';
import { ROOT } from './cli.js';

/** Public data sets, whose licences keep them out of the repository. */
export const DATA = process.env.LACUNA_DATA ?? resolve(ROOT, '../shared/data');
