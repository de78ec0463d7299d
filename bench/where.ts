// How often a search of 300 prompts names the part that a simulated subject errs on, and how often it names one in vain.
// Arguments: the cases, the number of seeds, the formats, and what the subject's luck is a function of.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { whereNote } from '../src/discover/where/record.js';
import type { DiscoverSummary } from '../src/index.js';
import { percent } from '../src/print/format.js';
import { weakParts } from '../src/report/words/where.js';
import { mean } from '../src/stats/sums.js';
import { Store } from '../src/store/store.js';
import { DATA } from '../test/support/data-folder.js';
import { type Luck, searchErring, tenFolders } from '../test/support/erring-subject.js';
import { rememberProbes } from '../test/support/remembered-probes.js';

const RATES = { weak: 0.6, rest: 0.2 };
/** Each is about a tenth of its corpus. The seeds take them in turn. */
const HANDBOOK_FOLDERS = ['travel-and-leave', '18f', 'about-us'];
const TOPICS = ['Geography', 'Physical sciences', 'Biology and health sciences'];

interface Case {
  path: string;
  isWeak(document: string, seed: number): boolean;
  isNamed(summary: DiscoverSummary, seed: number, home: string): boolean;
}

function inFolders(path: string, folders: readonly string[]): Case {
  const folderOf = (seed: number): string => folders[seed % folders.length]!;
  return {
    path,
    isWeak: (document, seed) => document.startsWith(`${folderOf(seed)}/`),
    isNamed: ({ byFolder }, seed) => byFolder.some(({ name, isWeak }) => isWeak && name === folderOf(seed)),
  };
}

function generated(scratch: string): Case {
  for (const [name, text] of Object.entries(tenFolders(500))) {
    mkdirSync(dirname(join(scratch, 'towns', name)), { recursive: true });
    writeFileSync(join(scratch, 'towns', name), text);
  }
  return inFolders(
    join(scratch, 'towns'),
    [...Array(10).keys()].map((number) => `area-${number}`),
  );
}

/** A topic counts as named when most documents of a weak theme are of it. */
function topics(): Case {
  const path = join(DATA, 'corpus/vital-leads.jsonl');
  const rows = readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const topicOf = new Map(rows.map(({ id, topic }) => [id, topic]));
  const isWeak = (document: string, seed: number): boolean => topicOf.get(document) === TOPICS[seed % TOPICS.length];
  const isNamed = ({ run, byTheme }: DiscoverSummary, seed: number, home: string): boolean => {
    const store = new Store({ home });
    const { items } = whereNote(store, run).get()!.themed;
    store.close();
    const purity = (name: string): number =>
      mean(items.filter(([, theme]) => theme === name).map(([document]) => Number(isWeak(document, seed))));
    return byTheme.some((theme) => theme.isWeak && purity(theme.name) > 0.5);
  };
  return { path, isWeak, isNamed };
}

export default async function where(args: string[]): Promise<void> {
  const [names = 'generated,handbook,topics', seeds = '50', formats = 'letters,open', luck = 'fact'] = args;
  const scratch = mkdtempSync(join(tmpdir(), 'lacuna-'));
  const forget = rememberProbes();
  const cases: Record<string, () => Case> = {
    generated: () => generated(scratch),
    handbook: () => inFolders(join(DATA, 'corpus/handbook'), HANDBOOK_FOLDERS),
    topics,
  };
  for (const name of names.split(',')) {
    const [{ path, isWeak, isNamed }, home] = [cases[name]!(), join(scratch, `home-${name}`)];
    for (const format of formats.split(',') as ('letters' | 'open')[]) {
      forget();
      const tally = { named: 0, inVain: 0, covered: 0, rates: [] as number[], tests: [] as number[] };
      for (let seed = 0; seed < Number(seeds); seed++) {
        const search = (rateOf: (document: string) => number, own: number): Promise<DiscoverSummary> =>
          searchErring({ home, paths: [path], format, seed: own }, rateOf, luck as Luck);
        // Each format has seeds of its own, since the two would otherwise ask and miss the same facts.
        const own = seed + (format === 'open' ? 1000 : 0);
        const uneven = await search((document) => (isWeak(document, seed) ? RATES.weak : RATES.rest), own);
        const even = await search(() => RATES.rest, own + 2000);
        const [low, high] = even.errorRate.interval;
        tally.named += Number(isNamed(uneven, seed, home));
        tally.inVain += Number(weakParts(even).length > 0);
        tally.covered += Number(low <= RATES.rest && RATES.rest <= high);
        tally.rates.push(even.errorRate.value);
        tally.tests.push(even.where!.suspectProbes / even.searchErrorRate.n);
        if ((seed + 1) % 10 > 0 && seed + 1 < Number(seeds)) continue;
        console.log(
          `${name}, ${format}, ${seed + 1} seeds: named in ${tally.named}. With uniform errors: something named in ` +
            `${tally.inVain}, a mean error rate of ${percent(mean(tally.rates))}, true in ${tally.covered} intervals, ` +
            `${percent(mean(tally.tests))} of the search on suspects.`,
        );
      }
    }
  }
  rmSync(scratch, { recursive: true });
}
