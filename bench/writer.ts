// Has one model write probes for random passages and answer them, and prints each accepted probe to be read.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isReadable, readDocuments } from '../src/corpus/readers/read-file.js';
import { listFiles } from '../src/files/list.js';
import { discover, exportAnswers } from '../src/index.js';
import { Random } from '../src/stats/random.js';

const PASSAGES = 20;

export default async function writer([folder, model, seed = 'writer', keptHome]: string[]): Promise<void> {
  if (folder === undefined || model === undefined) throw new Error('Name a folder of documents, and then a model.');
  const scratch = mkdtempSync(join(tmpdir(), 'lacuna-'));
  try {
    const [home, path] = [keptHome ?? scratch, join(keptHome ?? scratch, 'passages.jsonl')];
    mkdirSync(home, { recursive: true });
    const rows = new Random(seed).sample(await passagesIn(folder), PASSAGES);
    // In a row's text, each line of a list would become a passage of its own.
    writeFileSync(
      path,
      rows.map(({ title, text }) => JSON.stringify({ title, text: text.replaceAll('\n', ' ') })).join('\n'),
    );
    const { run, corpus, outcomes, usage } = await discover({
      ...{ home, paths: [path], model, writer: model, embedder: 'lexical', strategy: 'random', stepSize: 100 },
      ...{ wordings: 1, maxReplyTokens: 40, concurrency: 1, timeout: 900 },
    });
    const probes = (await exportAnswers({ home, run })).filter(({ arm }) => arm !== 'confirm');
    for (const { question, options, answer, evidence } of probes) {
      console.log(`\n${question}\n  ${options.join(' | ')}\n  ${options[answer]}: ${JSON.stringify(evidence)}`);
    }
    console.log(`\n${probes.length} probes from ${corpus!.askedDocuments} of ${corpus!.passages} passages`);
    console.log({ rejections: corpus!.rejections, outcomes, usage });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function passagesIn(folder: string): Promise<{ title: string; text: string }[]> {
  const passages: { title: string; text: string }[] = [];
  for (const { path, name } of (await listFiles([folder])).filter(({ path }) => isReadable(path))) {
    for await (const { title, sections } of readDocuments(path, { name, onSkipped() {} })) {
      passages.push(...sections.map(({ headings, text }) => ({ title: [title, ...headings].join(' > '), text })));
    }
  }
  return passages;
}
