// Runs lm-evaluation-harness, which is installed apart from Lacuna.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { argmax } from '../../src/stats/sums.js';
import { SMALL_MODEL } from '../../test/support/cli.js';

export interface Sample {
  doc_id: number;
  arguments: Record<string, { arg_0: string }>;
  filtered_resps: ([logProb: string, isGreedy: string] | string)[];
}

export interface HarnessJob {
  program: string;
  folder: string;
  tasks: { task: string; [setting: string]: unknown }[];
  batchSize: number;
  limit?: number;
  /** Its cache of logits gives a wrong score where two requests are one text that is split in two places. */
  hasCache?: boolean;
  isChat?: boolean;
}

/** `seconds` is the time of its progress bar over the model's requests: loading and building prompts are left out. */
export async function runHarness(job: HarnessJob): Promise<{ samples: Sample[][]; seconds: number }> {
  const { program, folder, tasks, batchSize, limit, hasCache = true, isChat } = job;
  for (const task of tasks) writeFileSync(join(folder, `${task.task}.yaml`), JSON.stringify(task));
  const output = mkdtempSync(join(folder, 'harness-'));
  const flags = {
    model_args: `pretrained=${SMALL_MODEL.slice(3)},dtype=float32,logits_cache=${hasCache}`,
    tasks: tasks.map(({ task }) => task).join(),
    include_path: folder,
    device: 'cpu',
    batch_size: batchSize,
    output_path: output,
    ...(limit && { limit }),
  };
  const args = Object.entries(flags).flatMap(([flag, value]) => [`--${flag}`, String(value)]);
  const threads = process.env.LACUNA_THREADS;
  const env = { ...process.env, ...(threads && { OMP_NUM_THREADS: threads }) };
  const child = spawn(program, [...args, '--log_samples', ...(isChat ? ['--apply_chat_template'] : [])], {
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const ticks: number[] = [];
  let log = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    if (/Running \w+ requests: +\d+%/.test(text)) ticks.push(performance.now());
    log = (log + text).slice(-2000);
  });
  const [code] = await once(child, 'close');
  if (code !== 0) throw new Error(`${program} failed:\n${log}`);

  const files = readdirSync(output, { recursive: true, encoding: 'utf8' });
  const samples = tasks.map(({ task }) =>
    readFileSync(join(output, files.find((name) => name.includes(`samples_${task}_`))!), 'utf8')
      .trim()
      .split('\n')
      .map((line): Sample => JSON.parse(line))
      .sort((a, b) => a.doc_id - b.doc_id),
  );
  return { samples, seconds: (ticks.at(-1)! - ticks[0]!) / 1000 };
}

export function logProbsOf(sample: Sample): number[] {
  return sample.filtered_resps.map((response) => Number(response[0]));
}

export function choiceOf(sample: Sample): number {
  return argmax(logProbsOf(sample));
}
