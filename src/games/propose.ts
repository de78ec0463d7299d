import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { z } from 'zod';
import { ModelError } from '../errors.js';
import { checkOutputFolder } from '../files/check-output.js';
import { inBatches, withCapability } from '../models/model.js';
import { Ledger, type RunUsage } from '../models/usage.js';
import { type Job, type RunOptions, startRun } from '../runs/job.js';
import { defineNotes, type Notes } from '../store/notes.js';
import type { RunStatus } from '../store/runs.js';
import { writeDomain } from './domain.js';
import { type DomainWriter, inventDomain, inventTopics } from './invent.js';
import { proposeOptions } from './options.js';

export type ProposeGameDomainsOptions = z.input<typeof proposeOptions> & RunOptions;

export interface Proposal {
  topic: string;
  /** Null for a domain that never passed the check. */
  path: string | null;
  rounds: number;
  complaints: string[];
}

export interface ProposedGameDomains {
  kind: 'games-propose';
  run: string;
  status: RunStatus;
  message: string | null;
  domains: Proposal[];
  usage: RunUsage;
}

const proposalNotes = defineNotes<Proposal>('proposal');
/** By topic. A resume would else find the name taken by its own file, and write a second. */
const pathNotes = defineNotes<string>('proposal-path');

export const proposeJob: Job<z.output<typeof proposeOptions>, ProposedGameDomains> = {
  kind: 'games-propose',
  schema: proposeOptions,

  async execute(run, settings) {
    await checkOutputFolder(settings.out);
    const model = withCapability(await run.model('writer', settings.model), 'generate', 'the writer of domains');
    const writer = { model, rounds: settings.rounds, seed: run.seed, signal: run.signal };
    const topics = [...new Set(settings.topic ?? (await chooseTopics(writer, settings.count)))];
    const proposals = proposalNotes(run.store, run.id);
    const open = topics.filter((topic) => !proposals.get(topic));
    const paths = pathNotes(run.store, run.id);
    const progress = { phase: 'Writing domains', done: topics.length - open.length, total: topics.length };
    run.onProgress({ ...progress });

    await inBatches(open, 1, async (batch) => {
      const topic = batch[0]!;
      const { value: domain, ...attempt } = await inventDomain(writer, topic, settings);
      const path = domain ? (paths.get(topic) ?? claimPath(settings.out, topic, paths)) : null;
      if (domain && path) await writeDomain(path, { ...domain, source: `Model-written by ${model.name}.` });
      proposals.set(topic, { topic, path, ...attempt });
      run.onProgress({ ...progress, done: ++progress.done });
      return [];
    });
  },

  summarise(store, { id, status, message }) {
    const proposals = [...proposalNotes(store, id).all().values()];
    const domains = proposals.sort((a, b) => a.topic.localeCompare(b.topic, 'en'));
    return { kind: 'games-propose', run: id, status, message, domains, usage: new Ledger(store, id).total() };
  },
};

/** Has a model invent domains, and mend them by the checker's complaints. Only those without a flaw are written. */
export function proposeGameDomains(options: ProposeGameDomainsOptions): Promise<ProposedGameDomains> {
  return startRun(proposeJob, options);
}

async function chooseTopics(writer: DomainWriter, count: number): Promise<string[]> {
  const { value, complaints } = await inventTopics(writer, count);
  if (value) return value;
  throw new ModelError(`${writer.model.name} named no topics. ${complaints[0]} Give them with --topic.`);
}

/** A topic may be a model's text, so only its letters and digits reach the file's name. */
function claimPath(folder: string, topic: string, paths: Notes<string>): string {
  const claimed = new Set(paths.all().values());
  const stem = (
    topic
      .toLowerCase()
      .slice(0, 60)
      .match(/[\p{L}\p{N}]+/gu) ?? ['domain']
  ).join('-');
  let path = join(folder, `${stem}.json`);
  for (let copy = 2; claimed.has(path) || existsSync(path); copy++) path = join(folder, `${stem}-${copy}.json`);
  paths.set(topic, path);
  return path;
}
