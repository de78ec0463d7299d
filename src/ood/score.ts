import { setTimeout } from 'node:timers/promises';
import type { z } from 'zod';
import { throwIfInterrupted } from '../errors.js';
import { peek } from '../files/peek.js';
import { fileOptions } from '../files/read-options.js';
import { fileWith } from '../files/source.js';
import { withCache } from '../models/cache.js';
import { fullLoad } from '../models/model.js';
import { parseOptions } from '../options.js';
import { breathe, type Watcher } from '../progress.js';
import { type HomeOptions, Store } from '../store/store.js';
import { detectorOf, type OodVerdict, openDetector } from './detector.js';
import { readInputs } from './inputs.js';
import type { scoreOptions } from './options.js';

export type OodScoreOptions = z.input<typeof scoreOptions> &
  Watcher &
  HomeOptions & {
    /** A file, or a stream of lines that are plain text or JSON. */
    inputs: string | AsyncIterable<Uint8Array>;
  };

export type ScoredInput = { line: number; id?: string; input: string } & OodVerdict;

/** How long a batch waits for one more input. */
const BATCH_WAIT_MS = 20;

/** A verdict for each input, in order and as soon as it is known. One batch is held at a time. */
export async function* oodScore(options: OodScoreOptions): AsyncGenerator<ScoredInput> {
  const { inputs, textField, encoding, separator, home, cache = typeof inputs === 'string', ...rest } = options;
  const { signal, onProgress } = options;
  const isFile = typeof inputs === 'string';
  const settings = { ...parseOptions(fileOptions, { encoding, separator }), onNotice: options.onNotice };
  const source = isFile ? fileWith(inputs, settings) : { name: 'stdin', stream: inputs, isLive: true, settings };
  const unread = readInputs(source, textField);
  // A bad file is refused before the model loads. For a stream, the model loads while the first line is awaited.
  const rows = isFile ? (await peek(unread, () => true)).all : unread;
  const { file, model } = await openDetector(rest);
  let store: Store | undefined;
  try {
    store = cache ? new Store({ home }) : undefined;
    const detector = detectorOf(file, store ? withCache(model, store) : model, options);
    let done = 0;
    for await (const batch of inBursts(rows, fullLoad(model))) {
      const verdicts = await detector.checkAll(batch.map(({ text }) => text));
      for (const [index, { line, id, text }] of batch.entries()) yield { line, id, input: text, ...verdicts[index]! };
      done += batch.length;
      if (isFile) onProgress?.({ phase: 'Scoring', done });
      await breathe(signal);
    }
  } catch (error) {
    throwIfInterrupted(signal);
    throw error;
  } finally {
    store?.close();
    await model.close();
  }
}

/** Batches of what has arrived. A slow writer is answered line by line, and a fast one in full batches. */
async function* inBursts<Item>(items: AsyncIterator<Item>, size: number): AsyncGenerator<Item[]> {
  let batch: Item[] = [];
  for (;;) {
    const next = items.next();
    const arrival = next.then(
      (step) => !step.done,
      () => false,
    );
    // What was read is answered before the stream's end or failure is.
    if (batch.length === size || (batch.length > 0 && !(await Promise.race([arrival, setTimeout(BATCH_WAIT_MS)])))) {
      yield batch;
      batch = [];
    }
    const step = await next;
    if (step.done) return;
    batch.push(step.value);
  }
}
