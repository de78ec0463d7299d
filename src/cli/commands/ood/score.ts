import { once } from 'node:events';
import { addAbortSignal, type Readable } from 'node:stream';
import type { Command } from 'commander';
import { InputError } from '../../../errors.js';
import type { OodScoreOptions, ScoredInput } from '../../../ood/score.js';
import type { Bind } from '../../command.js';
import { plain } from '../../format.js';
import { addEngineFlags, addQueueFlags } from '../../model-flags.js';

const SHOWN_CHARACTERS = 70;

export function addScore(ood: Command, bind: Bind): void {
  const command = ood
    .command('score')
    .description('give each input a score, a p-value and a verdict')
    .argument('[file]', 'the inputs; - is stdin, where each line is answered as it comes', '-')
    .option('--detector <file>', 'the file that "ood fit" or "repair" wrote')
    .option('--model <model>', "where the detector's model is now (default: where it was)")
    .option('--text-field <name>', 'the field that holds the input (default: guessed)')
    .option('--jsonl', 'print a JSON object a line')
    .option('--cache', 'keep the traces in the store (default: for a file, and not for stdin)')
    .option('--no-cache', 'keep no traces');

  addQueueFlags(addEngineFlags(command));
  bind(command, async ({ args: [file], options: { jsonl, seed, ...options }, isJson, streams }) => {
    if (isJson && jsonl) throw new InputError('--json prints one array, and --jsonl a line an input. Choose one.');
    const { oodScore } = await import('../../../ood/score.js');
    const stdin = file === '-' ? addAbortSignal(options.signal, streams.stdin as Readable) : undefined;
    // Verdicts on a terminal are their own progress, and would collide with a bar.
    const onProgress = streams.stdout.isTTY ? undefined : options.onProgress;
    const rows = oodScore({ ...options, onProgress, inputs: stdin ?? file } as OodScoreOptions);
    try {
      for await (const text of isJson ? asArray(rows) : asLines(rows, jsonl ? JSON.stringify : describe)) {
        if (!streams.stdout.write(text)) await once(streams.stdout, 'drain').catch(() => {});
      }
    } finally {
      stdin?.destroy();
    }
    return undefined;
  });
}

async function* asLines(rows: AsyncIterable<ScoredInput>, print: (row: ScoredInput) => string): AsyncGenerator<string> {
  for await (const row of rows) yield `${print(row)}\n`;
}

/** Streams one JSON value, which stays valid when a failure cuts it short. */
async function* asArray(rows: AsyncIterable<ScoredInput>): AsyncGenerator<string> {
  let count = 0;
  try {
    for await (const row of rows) yield `${count++ === 0 ? '[' : ','}\n  ${JSON.stringify(row)}`;
    if (count === 0) yield '[]\n';
  } finally {
    if (count > 0) yield '\n]\n';
  }
}

function describe(row: ScoredInput): string {
  const input = row.input.length > SHOWN_CHARACTERS ? `${row.input.slice(0, SHOWN_CHARACTERS)}…` : row.input;
  if (row.verdict === 'unscored') return plain(`unscored  line ${row.line}: ${row.reason}`);
  const score = row.score.toFixed(2).padStart(8);
  return `${row.verdict.padEnd(8)}  p ${row.pValue.toFixed(3)}  score ${score}  ${plain(input)}`;
}
