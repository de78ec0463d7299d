import type { GraphInspection } from '../../discover/graph/inspect.js';
import type { CorpusInspection } from '../../discover/inspect.js';
import type { Printout } from '../command.js';
import { count, plain, table } from '../format.js';
import { describeGraphInspection } from './graph.js';

export function printInspection(inspection: CorpusInspection | GraphInspection): Printout {
  const lines = 'edges' in inspection ? describeGraphInspection(inspection) : describeCorpus(inspection);
  const skipped = table(inspection.skipped.map(({ path, reason }) => [path, reason]));
  return { json: inspection, lines: [...lines, ...(skipped.length > 0 ? ['', 'Skipped', ...skipped] : [])] };
}

function describeCorpus({ documents, passages, sample }: CorpusInspection): string[] {
  return [
    `${count(documents, 'document')}, ${count(passages, 'passage')}`,
    ...sample.flatMap(({ document, titlePath, text }) => [
      '',
      plain(`${titlePath.join(' > ')} (${document})`),
      `  ${plain(text)}`,
    ]),
  ];
}
