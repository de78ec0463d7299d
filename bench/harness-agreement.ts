// Compares the choices of `eval` with those of lm-evaluation-harness, which is installed apart from Lacuna.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readRows } from '../src/files/table.js';
import { evaluate, exportAnswers } from '../src/index.js';
import { softmax } from '../src/stats/sums.js';
import { SMALL_MODEL } from '../test/support/cli.js';
import { choiceOf, type HarnessJob, logProbsOf, runHarness } from './peers/harness.js';

/** The subjects with the shortest questions. */
const SUBJECTS = ['anatomy', 'clinical_knowledge', 'medical_genetics'];
const ROWS = 100;

export default async function harnessAgreement([folder, harness = 'lm_eval']: string[]): Promise<void> {
  if (folder === undefined) throw new Error('Name the folder of MMLU files, and then the lm_eval program.');
  const scratch = mkdtempSync(join(tmpdir(), 'lacuna-'));
  try {
    const tasks = await Promise.all(SUBJECTS.map((name) => prepare(scratch, name, join(folder, `${name}_test.csv`))));
    const home = join(scratch, 'home');
    const benchmarks = SUBJECTS.map((subject) => join(scratch, `${subject}_test.jsonl`));
    const { run, accuracy } = await evaluate({ home, benchmarks, model: SMALL_MODEL, dtype: 'float32' });
    const ours = new Map((await exportAnswers({ home, run })).map((answer) => [answer.source, answer]));

    const { samples } = await runHarness({ program: harness, folder: scratch, tasks, batchSize: 4, limit: ROWS });
    const pairs = SUBJECTS.flatMap((subject, at) =>
      samples[at]!.map((sample) => {
        const answer = ours.get(`${subject}_test:${sample.doc_id + 1}`);
        const isSamePrompt = answer?.context === sample.arguments.gen_args_0!.arg_0;
        // A model that nearly always says A would agree with anything that does, so the probabilities count too.
        const gaps = softmax(logProbsOf(sample)).map(
          (theirs, option) => theirs - (answer?.probabilities?.[option] ?? 0),
        );
        return {
          isSamePrompt,
          isSameChoice: answer?.chosen === choiceOf(sample),
          gap: Math.max(...gaps.map(Math.abs)),
        };
      }),
    );
    const letters = [0, 1, 2, 3].map((letter) => [...ours.values()].filter(({ chosen }) => chosen === letter).length);
    console.log(
      `Accuracy ${accuracy.value.toFixed(3)} on ${accuracy.n} rows; A to D chosen ${letters.join(', ')} times`,
    );
    console.log(`The same prompt: ${pairs.filter(({ isSamePrompt }) => isSamePrompt).length} of ${pairs.length}`);
    console.log(`The same choice: ${pairs.filter(({ isSameChoice }) => isSameChoice).length} of ${pairs.length}`);
    console.log(
      `The widest gap in an option's probability: ${Math.max(...pairs.map(({ gap }) => gap)).toExponential(1)}`,
    );
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The harness reads the original file itself, with the prompt of its own MMLU task. */
async function prepare(scratch: string, subject: string, path: string): Promise<HarnessJob['tasks'][number]> {
  const lines: string[] = [];
  for await (const { cells } of readRows(path)) lines.push(JSON.stringify(cells));
  writeFileSync(join(scratch, `${subject}_test.jsonl`), lines.slice(0, ROWS).join('\n'));
  const columns = ['question', 'a', 'b', 'c', 'd', 'answer'];
  return {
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
}
