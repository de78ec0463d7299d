import { InputError } from '../../errors.js';
import type { ModelWith } from '../../models/model.js';
import type { Watcher } from '../../progress.js';
import { Random } from '../../stats/random.js';
import { argmax, dot } from '../../stats/sums.js';
import type { Corpus } from '../corpus.js';
import type { Space } from '../index/space.js';
import { documentText, embedOnce, unit } from '../vectors.js';

const SAMPLE = 32;

/** Tests the claim that this model made the imported vectors: it should put a document nearest to its own. */
export async function checkEmbedder(
  corpus: Corpus,
  imported: Space,
  embedder: ModelWith<'embed'>,
  watcher: Watcher,
): Promise<void> {
  const numbers: number[] = [];
  for (const number of new Random('match').permutation(corpus.documentCount))
    if (numbers.push(number) === SAMPLE) break;
  const own = await embedOnce(corpus.store, embedder, corpus.documents(numbers).map(documentText), watcher);
  if (own[0]!.length !== imported.dimensions) {
    throw new InputError(
      `The imported vectors have ${imported.dimensions} dimensions, and those of ${embedder.name} ${own[0]!.length}. ` +
        'Name the model that made them, or leave --embedder out.',
    );
  }
  const given = numbers.map((number) => unit(imported.vectorOf(number)));
  const found = own.filter((vector, place) => argmax(given.map((other) => dot(vector, other))) === place).length;
  if (2 * found >= numbers.length) return;
  watcher.onNotice?.(
    `${embedder.name} finds the imported vector of only ${found} in ${numbers.length} documents. ` +
      'Check that it is the model that made them, and that they are in the right order.',
  );
}
