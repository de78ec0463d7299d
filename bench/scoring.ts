// Packed scoring against one option at a time, on cloze probes from Wikipedia: agreement and speed.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DocumentIndex } from '../src/corpus/document-index.js';
import { ingest } from '../src/corpus/ingest.js';
import { engine } from '../src/models/engine/engine.js';
import { lexicalEmbedder } from '../src/models/lexical.js';
import type { ScoreRequest, Scores } from '../src/models/model.js';
import { withCapability } from '../src/models/model.js';
import { clozeWriter } from '../src/probes/cloze/cloze-writer.js';
import { scoredText } from '../src/probes/likelihood.js';
import { Store } from '../src/store/store.js';
import { SMALL_MODEL } from '../test/support/cli.js';
import { DATA } from '../test/support/data-folder.js';

const MODEL = {
  handle: 0,
  name: SMALL_MODEL.slice(3),
  use: 'language',
  dtype: 'float32',
  device: 'auto',
  trustRemoteCode: false,
};

export default async function compareScoring([count = '64']: string[]): Promise<void> {
  const requests = await clozeRequests(Number(count));
  const single = requests.flatMap(({ context, continuations }) =>
    continuations.map((one) => ({ context, continuations: [one] })),
  );
  engine.hold();
  await timed(requests.slice(0, 2), true);
  const [packed, plain] = [await timed(requests, true), await timed(single, false)];
  await engine.release();
  const difference = Math.max(...packed.logProbs.map((logProb, index) => Math.abs(logProb - plain.logProbs[index]!)));
  console.log(
    `${requests.length} probes; the largest difference in a log-probability is ${difference.toExponential(1)}`,
  );
  console.log(`Packed: ${(requests.length / packed.seconds).toFixed(1)} probes a second`);
  console.log(`That is ${(plain.seconds / packed.seconds).toFixed(1)} times as fast as one option a row`);
}

async function timed(requests: ScoreRequest[], packed: boolean): Promise<{ logProbs: number[]; seconds: number }> {
  const start = performance.now();
  const scores = await engine.request<Scores[]>({ operation: 'score', model: MODEL, arguments: { requests, packed } });
  return { logProbs: scores.flatMap(({ logProbs }) => logProbs), seconds: (performance.now() - start) / 1000 };
}

async function clozeRequests(count: number): Promise<ScoreRequest[]> {
  const store = new Store({ home: mkdtempSync(join(tmpdir(), 'lacuna-')) });
  const { corpus } = await ingest(store, { paths: [join(DATA, 'corpus/wikipedia.jsonl')] }, {});
  const index = await DocumentIndex.open(corpus, withCapability(lexicalEmbedder, 'embed', 'the embedder'), {});
  const probes = await clozeWriter(index.library()).write([...corpus.spread(10 * count)]);
  store.close();
  rmSync(store.home, { recursive: true });
  return probes
    .flat()
    .slice(0, count)
    .map(({ wordings: [wording] }) => scoredText({ wording }));
}
