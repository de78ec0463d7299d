// Free answers to people's questions, beside lm-evaluation-harness and llama.cpp.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { openAsker } from '../src/asking/formats/open.js';
import { type GenerateRequest, type Generation, inBatches, withCapability } from '../src/models/model.js';
import { openModel } from '../src/models/open.js';
import type { Message } from '../src/models/prompt.js';
import { modelOptions } from '../src/models/settings.js';
import { BENCHMARK } from '../src/record/fact.js';
import { Random } from '../src/stats/random.js';
import { sum } from '../src/stats/sums.js';
import { SMALL_MODEL } from '../test/support/cli.js';
import { DATA } from '../test/support/data-folder.js';
import { runHarness } from './peers/harness.js';
import { runLlama } from './peers/llama-server.js';
import { FLOAT, shareOfProductRate } from './peers/product-rate.js';

interface Written {
  texts: string[];
  seconds: number;
}

/** `generation [--questions N] [--tokens N] [--harness PROGRAM] [--llama PROGRAM --gguf FILE] [-- FLAGS OF LLAMA.CPP]`. */
export default async function benchGeneration(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      questions: { type: 'string', default: '200' },
      tokens: { type: 'string', default: '64' },
      seed: { type: 'string', default: '1' },
      harness: { type: 'string' },
      'batch-sizes': { type: 'string', default: '32,64,128' },
      llama: { type: 'string' },
      gguf: { type: 'string', default: '' },
      slots: { type: 'string', default: '32,64,128' },
    },
  });
  const lines = readFileSync(join(DATA, 'questions/squad/questions.jsonl'), 'utf8').trim().split('\n');
  const rows = new Random(values.seed).sample(lines, Number(values.questions)).map((line) => JSON.parse(line));
  const { requests, ...own } = await askLacuna(rows, Number(values.tokens));
  // A shared machine's speed drifts, so each peer is set against Lacuna's time just before it and just after.
  let before = own.seconds;
  const compare = async (peer: string, { texts, seconds }: Written): Promise<void> => {
    const { seconds: after } = await askLacuna(rows, Number(values.tokens));
    const same = texts.filter((text, at) => text.trim() === own.texts[at]!.trim()).length;
    const ratio = `Lacuna is ${((2 * seconds) / (before + after)).toFixed(2)} times as fast`;
    before = after;
    console.log(`${peer}: ${(texts.length / seconds).toFixed(2)} a second. ${ratio}; ${same} replies are the same`);
  };

  const folder = mkdtempSync(join(tmpdir(), 'lacuna-'));
  try {
    for (const batchSize of values.harness ? values['batch-sizes'].split(',').map(Number) : []) {
      await compare(
        `Harness at batch size ${batchSize}`,
        await askHarness(values.harness!, folder, batchSize, requests),
      );
    }
    for (const slots of values.llama ? values.slots.split(',').map(Number) : []) {
      const job = { program: values.llama!, gguf: values.gguf, slots, flags: positionals, requests };
      await compare(`llama.cpp with ${slots} slots`, await runLlama(job));
    }
    console.log(`Lacuna reaches ${await shareOfProductRate('generate', FLOAT, requests, folder)}`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** As `eval --format open --max-reply-tokens` asks, so no reply is stopped before the peers' are. */
async function askLacuna(
  rows: { question: string; answer: string }[],
  maxReplyTokens: number,
): Promise<Written & { requests: GenerateRequest[] }> {
  const settings = modelOptions.parse({ dtype: 'float32', device: 'cpu' });
  const model = withCapability(await openModel(SMALL_MODEL, { settings, use: 'language' }), 'generate', 'asked');
  try {
    await model.generate([{ prompt: 'Hello', maxTokens: 2 }]);
    let [requests, replies]: [GenerateRequest[], Generation[]] = [[], []];
    const generate: typeof model.generate = async (asked) => {
      [requests, replies] = [asked, await inBatches(asked, model.batchSize, model.generate)];
      return replies;
    };
    const questions = rows.map((wording) => ({ wording, probe: { fact: { kind: BENCHMARK } } }));
    const start = performance.now();
    await openAsker({ ...model, generate }, { maxReplyTokens }).ask(questions);
    const seconds = (performance.now() - start) / 1000;

    const mean = (side: 'inputTokens' | 'outputTokens'): string =>
      (sum(replies.map(({ usage }) => usage[side])) / rows.length).toFixed(0);
    console.log(`${rows.length} prompts of ${mean('inputTokens')} tokens, and replies of ${mean('outputTokens')}`);
    console.log(`Lacuna: ${(rows.length / seconds).toFixed(2)} replies a second`);
    return { requests, texts: replies.map(({ text }) => text), seconds };
  } finally {
    await model.close();
  }
}

async function askHarness(
  program: string,
  folder: string,
  batchSize: number,
  requests: GenerateRequest[],
): Promise<Written> {
  const path = join(folder, 'questions.jsonl');
  writeFileSync(path, requests.map(({ prompt }) => JSON.stringify((prompt as Message[])[0])).join('\n'));
  const task = {
    task: 'replies',
    dataset_path: 'json',
    dataset_kwargs: { data_files: { test: path } },
    test_split: 'test',
    output_type: 'generate_until',
    doc_to_text: 'content',
    doc_to_target: 'role',
    generation_kwargs: { until: [], max_gen_toks: requests[0]!.maxTokens, do_sample: false },
    metric_list: [{ metric: 'exact_match' }],
  };
  const { samples, seconds } = await runHarness({ program, folder, tasks: [task], batchSize, isChat: true });
  return { texts: samples[0]!.map(({ filtered_resps: [text] }) => text as string), seconds };
}
