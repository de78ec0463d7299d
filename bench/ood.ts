import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { SMALL_MODEL } from '../test/support/cli.js';
import { DATA } from '../test/support/data-folder.js';
import { falseAlarms } from './ood/false-alarms.js';
import { categories, choice, paper, type Setting, topics } from './ood/separation.js';
import { speed } from './ood/speed.js';

const PARTS = { choice, paper, topics, categories, 'false-alarms': falseAlarms, speed };

/** The figures of docs/ood.md: `npm run bench -- ood [part…] [--tune] [--limit N] [--max-examples N] [--home DIR]`. */
export default async function ood(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      home: { type: 'string', default: '.lacuna' },
      limit: { type: 'string', default: '30' },
      'max-examples': { type: 'string' },
      tune: { type: 'boolean', default: false },
    },
  });
  const setting: Setting = {
    folder: resolve(values.home, 'bench-ood'),
    data: DATA,
    options: {
      home: values.home,
      model: SMALL_MODEL,
      limit: Number(values.limit),
      maxExamples: values['max-examples'] === undefined ? undefined : Number(values['max-examples']),
      tune: values.tune,
    },
  };
  mkdirSync(setting.folder, { recursive: true });
  for (const part of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
    if (!(part in PARTS)) throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}.`);
    console.log(`\n${part}`);
    await PARTS[part as keyof typeof PARTS](setting);
  }
}
