import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Cause, type DiscoverSummary, discover } from '../../src/index.js';
import { answerRows, type ExportedAnswer } from '../../src/report/exports/answers.js';
import { withStore } from '../../src/store/store.js';
import { type BotOptions, createBot } from './bot.js';

export interface FaultTrial extends Pick<BotOptions, 'sources' | 'misread'> {
  docs: string;
  /** A folder for the run and the outdated copy. */
  home: string;
  /** The folder that the bot lacks, with its slash, and the page of which it has an old copy. */
  missing: string;
  outdated: string;
  suite?: string;
  budget: number;
  seed: number;
}

export interface FaultResult {
  summary: DiscoverSummary;
  /** The gaps that a fault accounts for, each with the cause that it should get. */
  planted: { gap: ExportedAnswer; wanted: Cause }[];
}

/** Writes a page with other numbers in its prose to a folder, and returns the file's path. */
export function oldCopyOf(page: string, folder: string): string {
  const copy = join(folder, 'outdated.md');
  const text = readFileSync(page, 'utf8');
  writeFileSync(
    copy,
    text.replace(/(?<=\w |\$)\d+(?=[ .,])/g, (number) => String(Number(number) + 3)),
  );
  return copy;
}

/** Searches the example bot with one folder missing, and with other numbers in the prose of one page. */
export async function searchFaultyBot(trial: FaultTrial): Promise<FaultResult> {
  const { docs, home, missing, outdated, suite, budget, seed, sources, misread } = trial;
  const copy = oldCopyOf(join(docs, outdated), home);
  const ask = createBot({ docs, without: [missing], stale: { [outdated]: copy }, sources, misread });
  const summary = await discover({
    paths: [docs],
    suite,
    model: (prompt) => ask(prompt),
    format: 'open',
    budget,
    seed,
    home,
  });
  const rows = await withStore({ home }, async (store) => answerRows(store, summary.run));

  // A gap of the outdated page is planted if the bot with the page as it stands gives another, right reply.
  const fresh = createBot({ docs, without: [missing], sources, misread });
  const isStale = ({ source, question, options: [answer], text }: ExportedAnswer): boolean => {
    const reply = fresh(question.replace(/^\(.*?\) |^.*\n/, '')).answer;
    return source === outdated && reply.includes(answer!) && !text!.includes(answer!) && /\d/.test(answer!);
  };
  const gaps = rows.filter(({ isGap, arm, kind }) => isGap && arm !== 'confirm' && kind !== 'unanswerable');
  const planted = gaps.flatMap((gap): FaultResult['planted'] => {
    if (String(gap.source).startsWith(missing)) return [{ gap, wanted: 'not-retrieved' }];
    return isStale(gap) ? [{ gap, wanted: 'outdated-source' }] : [];
  });
  return { summary, planted };
}
