// Compares the choices of `eval` with those of lm-evaluation-harness, which is installed apart from Lacuna.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readRows } from '../src/files/table.js';
import { evaluate, exportAnswers } from '../src/index.js';
import { argmax } from '../src/stats/sums.js';

const MODEL = 'HuggingFaceTB/SmolLM2-135M-Instruct';
/** The subjects with the shortest questions. */
const SUBJECTS = ['anatomy', 'clinical_knowledge', 'medical_genetics'];
const ROWS = 100;

interface Sample {
  doc_id: number;
  arguments: Record<string, { arg_0: string }>;
  filtered_resps: [logProb: string, isGreedy: string][];
}

export default async function harnessAgreement([folder, harness = 'lm_eval']: string[]): Promise<void> {
  if (folder === undefined) throw new Error('Name the folder of MMLU files, and then the lm_eval program.');
  const scratch = mkdtempSync(join(tmpdir(), 'lacuna-'));
  try {
    for (const subject of SUBJECTS) await prepare(scratch, subject, join(folder, `${subject}_test.csv`));
    const home = join(scratch, 'home');
    const benchmarks = SUBJECTS.map((subject) => join(scratch, `${subject}_test.jsonl`));
    const { run, accuracy } = await evaluate({ home, benchmarks, model: `hf:${MODEL}`, dtype: 'float32' });
    const ours = new Map((await exportAnswers({ home, run })).map((answer) => [answer.source, answer]));

    const pairs = [...runHarness(harness, scratch)].map(([source, sample]) => ({
      isSamePrompt: ours.get(source)?.context === sample.arguments.gen_args_0!.arg_0,
      isSameChoice: ours.get(source)?.chosen === argmax(sample.filtered_resps.map(([logProb]) => Number(logProb))),
    }));
    const letters = [0, 1, 2, 3].map((letter) => [...ours.values()].filter(({ chosen }) => chosen === letter).length);
    console.log(
      `Accuracy ${accuracy.value.toFixed(3)} on ${accuracy.n} rows; A to D chosen ${letters.join(', ')} times`,
    );
    console.log(`The same prompt: ${pairs.filter(({ isSamePrompt }) => isSamePrompt).length} of ${pairs.length}`);
    console.log(`The same choice: ${pairs.filter(({ isSameChoice }) => isSameChoice).length} of ${pairs.length}`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The harness reads the original file itself, with the prompt of its own MMLU task. */
async function prepare(scratch: string, subject: string, path: string): Promise<void> {
  const lines: string[] = [];
  for await (const { cells } of readRows(path)) lines.push(JSON.stringify(cells));
  writeFileSync(join(scratch, `${subject}_test.jsonl`), lines.slice(0, ROWS).join('\n'));
  const columns = ['question', 'a', 'b', 'c', 'd', 'answer'];
  const task = {
    task: `local_${subject}`,
    dataset_path: 'csv',
    dataset_kwargs: { data_files: { test: path }, column_names: columns, keep_default_na: false },
    test_split: 'test',
    output_type: 'multiple_choice',
    description: `The following are multiple choice questions (with answers) about ${subject.replaceAll('_', ' ')}.\n\n`,
    doc_to_text: '{{question.strip()}}\nA. {{a}}\nB. {{b}}\nC. {{c}}\nD. {{d}}\nAnswer:',
    doc_to_choice: ['A', 'B', 'C', 'D'],
    doc_to_target: 'answer',
    metric_list: [{ metric: 'acc', aggregation: 'mean', higher_is_better: true }],
  };
  writeFileSync(join(scratch, `${subject}.yaml`), JSON.stringify(task));
}

function* runHarness(harness: string, scratch: string): Generator<[source: string, Sample]> {
  const output = join(scratch, 'harness');
  const flags = {
    model_args: `pretrained=${MODEL},dtype=float32`,
    tasks: SUBJECTS.map((subject) => `local_${subject}`).join(),
    include_path: scratch,
    limit: String(ROWS),
    device: 'cpu',
    batch_size: '4',
    output_path: output,
  };
  const args = Object.entries(flags).flatMap(([flag, value]) => [`--${flag}`, value]);
  execFileSync(harness, [...args, '--log_samples'], { stdio: ['ignore', 'inherit', 'pipe'] });
  const files = readdirSync(output, { recursive: true, encoding: 'utf8' });
  for (const subject of SUBJECTS) {
    const file = files.find((name) => name.includes(`samples_local_${subject}`))!;
    for (const line of readFileSync(join(output, file), 'utf8').trim().split('\n')) {
      const sample: Sample = JSON.parse(line);
      yield [`${subject}_test:${sample.doc_id + 1}`, sample];
    }
  }
}
