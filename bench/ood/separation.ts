import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readRecords } from '../../src/files/records.js';
import { readRows } from '../../src/files/table.js';
import { type OodBenchOptions, type OodBenchSummary, type OodResult, oodBench } from '../../src/index.js';
import { mean } from '../../src/stats/sums.js';

export interface Setting {
  /** For the files that a part prepares. */
  folder: string;
  data: string;
  options: Omit<OodBenchOptions, 'id' | 'ood'>;
}

const SUBJECTS = ['anatomy', 'clinical_knowledge', 'medical_genetics'];
const TOPIC = 'Biology and health sciences';

/** The evidence for the default method: each of three MMLU subjects against the other two. */
export async function choice({ folder, data, options }: Setting): Promise<void> {
  const files: string[] = [];
  for (const subject of SUBJECTS) {
    const questions: string[] = [];
    for await (const { cells } of readRows(join(data, `benchmarks/mmlu/${subject}_test.csv`)))
      questions.push(cells[0]!);
    files.push(writeInputs(folder, subject, questions.slice(0, 100)));
  }
  const results: OodResult[] = [];
  for (const id of files) {
    const ood = files.filter((file) => file !== id);
    results.push(...(await oodBench({ ...options, limit: 100, id, ood })).results);
  }
  printMeans({ 'other subjects': results });
}

/** MultiArith against five MATH sets (far) and five sets of word problems (near). */
export async function paper({ data, options }: Setting): Promise<void> {
  const [id, others] = mathFiles(data, 'MultiArith.jsonl', '');
  const summary = await oodBench({ ...options, id, ood: others });
  const isFar = ({ set }: OodResult): boolean => set.startsWith('MATH');
  printMeans({ far: summary.results.filter(isFar), near: summary.results.filter((result) => !isFar(result)) });
  printChosen(summary);
}

export async function topics({ folder, data, options }: Setting): Promise<void> {
  const [inside, outside]: [string[], string[]] = [[], []];
  for await (const { fields } of readRecords(join(data, 'corpus/vital-leads.jsonl'))) {
    if (fields.topic !== 'Uncategorized') (fields.topic === TOPIC ? inside : outside).push(String(fields.text));
  }
  const [id, others] = [writeInputs(folder, 'biology', inside), writeInputs(folder, 'other-topics', outside)];
  const summary = await oodBench({ ...options, id, ood: [others] });
  printMeans({ 'other topics': summary.results });
  printChosen(summary);
}

export async function categories({ data, options }: Setting): Promise<void> {
  const [id, ood] = mathFiles(data, 'MATH-algebra.jsonl', 'MATH');
  const summary = await oodBench({ ...options, id, ood });
  printMeans({ 'other categories': summary.results });
  printChosen(summary);
}

export function writeInputs(folder: string, name: string, texts: readonly string[]): string {
  const path = join(folder, `${name}.jsonl`);
  writeFileSync(path, texts.map((text) => `${JSON.stringify({ text })}\n`).join(''));
  return path;
}

function mathFiles(data: string, inside: string, prefix: string): [id: string, ood: string[]] {
  const others = readdirSync(join(data, 'math')).filter((name) => name !== inside && name.startsWith(prefix));
  return [join(data, 'math', inside), others.map((name) => join(data, 'math', name))];
}

function printMeans(groups: Record<string, OodResult[]>): void {
  const rows: Record<string, Record<string, number>> = {};
  for (const [group, results] of Object.entries(groups)) {
    for (const { method } of results) {
      const own = results.filter((result) => result.method === method);
      const meanOf = (figure: 'auroc' | 'fpr95'): number => Number(mean(own.map((row) => row[figure])).toFixed(3));
      rows[method] = { ...rows[method], [`${group}: AUROC`]: meanOf('auroc'), [`${group}: FPR95`]: meanOf('fpr95') };
    }
  }
  console.table(rows);
}

function printChosen({ run, fitted, sets, results, chosen }: OodBenchSummary): void {
  console.log(`Run ${run}: fitted to ${fitted}, tested on ${sets[0]!.n}`);
  for (const { set, n, method, auroc, aurocInterval } of results) {
    if (method !== chosen && method !== 'tv') continue;
    const interval = aurocInterval.map((end) => end.toFixed(3)).join(' to ');
    console.log(`${set}, ${method}: AUROC ${auroc.toFixed(3)} (${interval}), n = ${n}`);
  }
}
