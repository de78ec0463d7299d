import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { isSuite } from '../corpus/is-suite.js';
import { InputError, LacunaError } from '../errors.js';
import { inputsIn } from '../files/check-output.js';
import { parseOptions } from '../options.js';
import { count } from '../print/format.js';
import { questionsOptions } from '../questions/options.js';
import { questionsJob } from '../questions/questions.js';
import { resumeAdviceNote, startRun } from '../runs/job.js';
import { checkFolder } from './folder.js';
import { type RepairOptions, repairOptions } from './options.js';
import { checkCombination } from './settle.js';

const WRITTEN_SUITE = 'suite.jsonl';
/** They mean something else to `questions`. */
const REPAIR_ONLY = ['out', 'overwrite', 'limit', 'writer'];

/** In a run's place there may stand a suite, a file of training data or a folder of documents. */
export async function withFilesNamed(options: RepairOptions): Promise<RepairOptions> {
  const { run: path, data = [], docs = [] } = options;
  const status = typeof path === 'string' ? await stat(path).catch(() => undefined) : undefined;
  if (!path || !status) return options;
  const rest = { ...options, run: undefined };
  if (status.isDirectory()) return { ...rest, docs: [path, ...docs] };
  return (await isSuite(path, options)) ? { ...rest, suite: path } : { ...rest, data: [path, ...data] };
}

/** Documents with no suite get one in `--out`, by a run of its own. One that is there is brought up to date. */
export async function withSuiteWritten(options: RepairOptions): Promise<RepairOptions> {
  if (!options.docs?.length || options.suite !== undefined) return options;
  const settings = parseOptions(repairOptions.loose(), options);
  checkCombination(settings);
  const { out = '', model, dataOnly, overwrite, docs, writer = 'none', maxUsd } = settings;
  if (model === undefined && !dataOnly)
    throw new InputError('--model: name the model that is to learn these documents.');
  await checkFolder(out, { run: '', overwrite, inputs: inputsIn(settings) });

  const { home, seed, signal, onProgress, onNotice } = options;
  const suite = join(out, WRITTEN_SUITE);
  const shared = Object.entries(options).filter(([key]) => key in questionsOptions.shape && !REPAIR_ONLY.includes(key));
  const asked = {
    ...Object.fromEntries(shared),
    ...{ home, seed, signal, onProgress, onNotice },
    ...{ paths: docs, out: suite, writer: writer === 'none' ? 'cloze' : writer },
  };
  const written = await startRun(questionsJob, asked, (store, id) =>
    resumeAdviceNote(store, id).set(
      `This run only writes the suite of a repair. That repair's command goes on from it.`,
    ),
  ).catch((error: unknown) => {
    if (error instanceof LacunaError && error.run !== undefined) {
      // There is no repair to resume yet.
      error.run = undefined;
      error.message += ' The same command goes on.';
    }
    throw error;
  });
  if (written.status !== 'done') {
    throw new LacunaError(`The questions were not all written. ${written.message} The same command goes on.`);
  }
  onNotice?.(`${suite} holds ${count(written.questions, 'question')} on these documents.`);
  const left = maxUsd === undefined ? {} : { maxUsd: Math.max(Number.EPSILON, maxUsd - (written.usage.usd ?? 0)) };
  return { ...options, ...left, suite, writer: 'none', allDocs: true };
}
