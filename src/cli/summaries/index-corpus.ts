import type { IndexSummary } from '../../discover/index-corpus.js';
import { count, plain } from '../format.js';

export function describeIndex({
  documents,
  passages,
  added,
  dimensions,
  embedder,
  isImported,
}: IndexSummary): string[] {
  if (documents === 0) return ['The index is not finished.'];
  const origin = isImported ? `imported${embedder === null ? '' : ` for ${embedder}`}` : `made by ${embedder}`;
  return [
    `${count(documents, 'document')}, ${count(passages, 'passage')}`,
    `${added === 0 ? 'The index was up to date' : `${count(added, 'document')} went into the index`}.`,
    plain(`The vectors have ${dimensions} dimensions, and were ${origin}.`),
    '"lacuna discover" on the same files now uses them.',
  ];
}
