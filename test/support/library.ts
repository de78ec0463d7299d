import type { Library, Passage } from '../../src/corpus/document.js';
import { DocumentIndex } from '../../src/corpus/document-index.js';
import { ingest } from '../../src/corpus/ingest.js';
import { lexicalEmbedder } from '../../src/models/lexical.js';
import { withCapability } from '../../src/models/model.js';
import { Random } from '../../src/stats/random.js';
import { Store } from '../../src/store/store.js';

/** A file or folder as a writer sees it, with up to `count` of its passages, drawn at random. */
export async function openLibrary(
  path: string,
  home: string,
  count = Number.POSITIVE_INFINITY,
): Promise<{ library: Library; passages: Passage[] }> {
  const { corpus } = await ingest(new Store({ home }), { paths: [path] }, {});
  const index = await DocumentIndex.open(
    corpus,
    { embedder: withCapability(lexicalEmbedder, 'embed', 'the embedder') },
    {},
  );
  const passages: Passage[] = [];
  for (const passage of corpus.shuffled(new Random('passages'))) if (passages.push(passage) >= count) break;
  return { library: index.library(), passages };
}
