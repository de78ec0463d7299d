import { InputError } from '../errors.js';
import { readText } from '../files/text.js';
import type { Grader, Judge } from '../grading/grader.js';
import { openGrader } from '../grading/graders.js';
import { RULES, rulesGrader } from '../grading/rules.js';
import type { Model } from '../models/model.js';
import type { Run } from '../runs/run.js';
import { keepVersion } from '../store/runs.js';
import type { Asker } from './asker.js';
import { type AskerSettings, chooseAsker } from './choose-asker.js';
import { chooseJudge, type JudgeSettings, openJudge } from './judges.js';
import type { AskingSettings } from './options.js';
import { Trial } from './trial.js';

/** How one model is asked, and who grades what it says. */
export interface Examiner {
  asker: Asker;
  /** Each grades what those before it have left. */
  graders: Grader[];
  /** For a subject that writes its choice among lettered options. */
  trial?: Trial;
  /** Whether it is a whole system, which may retrieve, and not a plain model. */
  isSystem?: boolean;
  /** Whether it writes its replies, and is not scored. */
  isWriting?: boolean;
}

/** For the subject of a run. */
export async function openExaminer(
  run: Run,
  subject: Model,
  settings: AskingSettings & JudgeSettings,
): Promise<Examiner> {
  const asker = chooseAsker(subject, await askerSettings(run, settings));
  const graders = await openGraders(run, settings);
  keepVersion(run.store, run.id, 'grader', graders[0]!);
  const isLettered = settings.format === 'letters' || (settings.format === 'auto' && !subject.score);
  // In batches, a trial would cost a round of up to a day.
  const trial = isLettered && !run.batches ? new Trial(run) : undefined;
  return { asker, graders, trial, isSystem: subject.isSystem, isWriting: isLettered || settings.format === 'open' };
}

/** A judge is opened at once where it is sure to be needed, so that a bad one is refused before anything is spent. */
export async function openGraders(run: Run, settings: AskingSettings & JudgeSettings): Promise<Grader[]> {
  const choice = chooseJudge(settings);
  let opening = choice && settings.format === 'open' ? openJudge(run, choice) : undefined;
  await opening;
  const judge: Judge | undefined =
    choice &&
    (async (disputes, watcher) => {
      opening ??= openJudge(run, choice);
      return (await opening)(disputes, watcher);
    });
  return [openGrader(settings.grader ?? RULES.name, judge), rulesGrader(judge)];
}

/** The run will not resume with another system prompt. */
export async function askerSettings(run: Run, settings: AskingSettings): Promise<AskerSettings> {
  const { format, order, maxReplyTokens, temperature, topP } = settings;
  const system = settings.system === undefined ? undefined : await readSystemPrompt(run, settings.system);
  return { format, order, maxReplyTokens, temperature, topP, system, seed: run.seed };
}

async function readSystemPrompt(run: Run, path: string): Promise<string> {
  const text = (await readText(path)).trim();
  if (text === '') throw new InputError(`${path} is empty. --system names a file that holds the system prompt.`);
  run.pin(`The system prompt ${path}`, text);
  return text;
}
