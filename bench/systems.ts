// How many gaps each strategy confirms in a retrieval bot for one budget, with no planted fault and with one.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { table } from '../src/cli/format.js';
import { type DiscoverSummary, discover, type ExportedAnswer, exportAnswers } from '../src/index.js';
import { groupBy } from '../src/lists.js';
import { openModel } from '../src/models/open.js';
import { modelOptions } from '../src/models/settings.js';
import { DEFAULT_EMBEDDER } from '../src/models/source.js';
import { Random } from '../src/stats/random.js';
import { sum } from '../src/stats/sums.js';
import { createBot } from '../test/support/bot.js';
import { DATA } from '../test/support/data-folder.js';
import { oldCopyOf } from '../test/support/planted-faults.js';
import { rememberProbes } from '../test/support/remembered-probes.js';
import { type Embed, windowBot } from './systems/window-bot.js';

interface Trial {
  summary: DiscoverSummary;
  gaps: ExportedAnswer[];
}

export default async function searchSystems(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: {
      docs: { type: 'string', default: join(DATA, 'corpus/handbook') },
      bots: { type: 'string', default: 'example' },
      faults: { type: 'string', default: 'none,missing,outdated' },
      missing: { type: 'string', default: 'getting-started/' },
      outdated: { type: 'string', default: 'travel-and-leave/leave.md' },
      strategies: { type: 'string', default: 'random,sea,guided' },
      seeds: { type: 'string', default: '1,2,3,4,5' },
      budget: { type: 'string', default: '300' },
      show: { type: 'string', default: '0' },
    },
  });
  const { docs, missing, outdated } = values;
  const home = mkdtempSync(join(tmpdir(), 'lacuna-bench-'));
  const embedder = values.bots.includes('windows') ? await openEmbedder() : undefined;
  rememberProbes();
  try {
    for (const [bot, fault] of values.bots
      .split(',')
      .flatMap((one) => values.faults.split(',').map((own) => [one, own]))) {
      const pages = {
        docs,
        without: fault === 'missing' ? [missing] : [],
        stale: fault === 'outdated' ? { [outdated]: oldCopyOf(join(docs, outdated), home) } : {},
      };
      const ask = bot === 'windows' ? await windowBot({ ...pages, embed: embedder!.embed }) : createBot(pages);
      const model = Object.defineProperty((prompt: string) => ask(prompt), 'name', { value: `${bot} ${fault}` });
      const trials = new Map<string, Trial[]>();
      for (const strategy of values.strategies.split(',') as ('random' | 'sea' | 'guided')[]) {
        trials.set(strategy, []);
        for (const seed of values.seeds.split(',').map(Number)) {
          const budget = Number(values.budget);
          const summary = await discover({ home, paths: [docs], model, format: 'open', strategy, seed, budget });
          const answers = await exportAnswers({ home, run: summary.run });
          trials.get(strategy)!.push({ summary, gaps: answers.filter(({ isGap, arm }) => isGap && arm !== 'confirm') });
        }
      }
      console.log(`\nThe ${bot} bot, fault: ${fault}`);
      printTrials(trials, { missing, outdated }[fault!]);
      printGaps(trials, Number(values.show));
    }
  } finally {
    await embedder?.close();
    rmSync(home, { recursive: true });
  }
}

/** Each text is embedded once, whatever the fault. */
async function openEmbedder(): Promise<{ embed: Embed; close(): Promise<void> }> {
  const model = await openModel(DEFAULT_EMBEDDER, { settings: modelOptions.parse({}), use: 'embedding' });
  const known = new Map<string, Float32Array>();
  return {
    async embed(texts) {
      const fresh = [...new Set(texts)].filter((text) => !known.has(text));
      for (const [at, { vector }] of (fresh.length > 0 ? await model.embed!(fresh) : []).entries()) {
        const length = Math.hypot(...vector);
        known.set(
          fresh[at]!,
          vector.map((value) => value / length),
        );
      }
      return texts.map((text) => known.get(text)!);
    },
    close: () => model.close(),
  };
}

/** `faulty` is the folder or the page with the fault. */
function printTrials(trials: ReadonlyMap<string, Trial[]>, faulty?: string): void {
  const totalOf = (own: readonly Trial[] = []): number => sum(own.map(({ summary }) => summary.gaps));
  const distinct = (own: readonly Trial[], keyOf: (gap: ExportedAnswer) => unknown): number =>
    sum(own.map(({ gaps }) => groupBy(gaps, keyOf).size));
  const isAtFault = (name: unknown): boolean => faulty !== undefined && `${name}/`.startsWith(faulty);
  const isNamed = ({ summary: { byFolder, byDocument } }: Trial): boolean =>
    [...byFolder, ...(faulty?.endsWith('/') ? [] : byDocument)].some(({ name, isWeak }) => isWeak && isAtFault(name));
  const rows = [...trials].map(([strategy, own]) => [
    strategy,
    own.map(({ summary }) => summary.gaps).join(' '),
    totalOf(own),
    trials.has('random') ? (totalOf(own) / totalOf(trials.get('random'))).toFixed(2) : '',
    distinct(own, ({ options }) => options[0]),
    distinct(own, ({ source }) => source),
    own.flatMap(({ gaps }) => gaps.filter(({ source }) => isAtFault(source))).length,
    own.filter(isNamed).length,
    sum(own.map(({ summary }) => summary.where!.suspectProbes)),
  ]);
  const header = ['Strategy', 'Gaps by seed', 'All', 'Ratio', 'Answers', 'Documents', 'At fault', 'Named', 'Tests'];
  console.log(table([header, ...rows.map((row) => row.map(String))]).join('\n'));
}

function printGaps(trials: ReadonlyMap<string, Trial[]>, count: number): void {
  for (const [strategy, own] of trials) {
    const gaps = own.flatMap((trial) => trial.gaps);
    for (const { source, question, options, text } of new Random(strategy).sample(gaps, count)) {
      console.log(JSON.stringify({ strategy, source, question, answer: options[0], reply: text }));
    }
  }
}
