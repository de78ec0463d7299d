import type { CorpusInspection } from '../../discover/inspect.js';
import type { Printout } from '../command.js';
import { count, plain, table } from '../format.js';

export function printInspection(inspection: CorpusInspection): Printout {
  const { documents, passages, skipped, sample } = inspection;
  const lines = [`${count(documents, 'document')}, ${count(passages, 'passage')}`];
  if (skipped.length > 0) lines.push('', 'Skipped', ...table(skipped.map(({ path, reason }) => [path, reason])));
  for (const { document, titlePath, text } of sample) {
    lines.push('', plain(`${titlePath.join(' > ')} (${document})`), `  ${plain(text)}`);
  }
  return { json: inspection, lines };
}
