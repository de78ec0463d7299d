import { readFileSync } from 'node:fs';
import { readDocuments } from '../src/corpus/readers/read-file.js';
import { listFiles } from '../src/files/list.js';
import { sharedRuns } from '../test/support/agreement.js';
import { DATA } from '../test/support/data-folder.js';

/** `npm run bench -- readers <corpus folder>`: what each sample gives, and what reading costs beside bare JSON parsing. */
export default async function benchmarkReaders([folder = `${DATA}/corpus`]: string[]): Promise<void> {
  const formats = (await listFiles([`${folder}/formats`])).map(({ name }) => `formats/${name}`);
  const texts = new Map<string, string>();
  for (const sample of [...formats, 'handbook', 'wikipedia.jsonl']) {
    const { documents, passages } = await read(`${folder}/${sample}`);
    texts.set(sample, passages.join('\n'));
    console.log(`${sample}: ${documents} documents, ${passages.length} passages`);
  }

  const { shared, total } = sharedRuns(
    texts.get('formats/manubot-paper.docx')!,
    texts.get('formats/manubot-paper.pdf')!,
  );
  console.log(
    `${shared} of the DOCX's ${total} five-word runs are in the PDF (${((100 * shared) / total).toFixed(1)}%)`,
  );

  const path = `${folder}/wikipedia.jsonl`;
  const bare = await processorSeconds(async () =>
    readFileSync(path, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  );
  const full = await processorSeconds(() => read(path));
  console.log(
    `wikipedia.jsonl: ${full.toFixed(2)} s of processor time, ${(full / bare).toFixed(1)} times bare JSON parsing`,
  );
}

async function read(path: string): Promise<{ documents: number; passages: string[] }> {
  const found = { documents: 0, passages: [] as string[] };
  for (const file of await listFiles([path])) {
    for await (const { sections } of readDocuments(file.path, { name: file.name, onSkipped: console.warn })) {
      found.documents++;
      found.passages.push(...sections.map(({ text }) => text));
    }
  }
  return found;
}

async function processorSeconds(work: () => Promise<unknown>): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}
