import type { Corpus } from '../../corpus/corpus.js';
import type { Passage } from '../../corpus/document.js';
import type { Watcher } from '../../progress.js';
import type { Probe } from '../../record/probe.js';
import { Random } from '../../stats/random.js';

/** A writer, or a suite. */
export interface ProbeSource {
  readonly isFree: boolean;
  probesOf(passages: readonly Passage[], watcher: Watcher): Promise<Probe[][]>;
}

/** The most probes that are taken from a passage, and how many to expect. */
export interface PassageYield {
  most: number;
  usual: number;
}

/** Fewer passages say little of what the others will yield. */
const LEAST_SAMPLE = 10;

/** Hands out a corpus's passages and their probes, so that no passage goes to two takers. */
export class Supply {
  private readonly taken = new Set<string>();
  /** The baseline's passages by their keys, or its probes by their ids. */
  private readonly reserved = new Set<string>();
  private readonly written = new Map<string, Probe[]>();
  /** The sum of the written passages' numbers of probes, and of their squares. */
  private readonly yields = { total: 0, squares: 0 };

  constructor(
    readonly corpus: Corpus,
    private readonly source: ProbeSource,
    private readonly perPassage: PassageYield,
    private readonly watcher: Watcher,
  ) {}

  get isFree(): boolean {
    return this.source.isFree;
  }

  isTaken({ key }: Passage): boolean {
    return this.taken.has(key);
  }

  isOpen(passage: Passage): boolean {
    return !this.isTaken(passage) && !this.corpus.isRepeat(passage);
  }

  take(passage: Passage): void {
    this.taken.add(passage.key);
  }

  /** Keeps a passage or a probe for the baseline. */
  reserve(keyOrId: string): void {
    this.reserved.add(keyOrId);
    this.taken.add(keyOrId);
  }

  isReserved(keyOrId: string): boolean {
    return this.reserved.has(keyOrId);
  }

  /** The next open passages of a stream. They are not yet taken. */
  next(stream: Iterator<Passage, void>, count: number): Passage[] {
    const passages: Passage[] = [];
    while (passages.length < count) {
      const { done, value } = stream.next();
      if (done) break;
      if (!this.taken.has(value.key)) passages.push(value);
    }
    return passages;
  }

  /** Every arm gets the same probes of a passage, so that their error rates compare. */
  async probesOf(passages: readonly Passage[]): Promise<Probe[][]> {
    const fresh = [...new Map(passages.map((one) => [one.key, one])).values()].filter(
      ({ key }) => !this.written.has(key),
    );
    const probes = fresh.length > 0 ? await this.source.probesOf(fresh, this.watcher) : [];
    fresh.forEach(({ key }, index) => {
      const own = new Random(key).sample(probes[index]!, this.perPassage.most);
      this.written.set(key, own);
      this.yields.total += own.length;
      this.yields.squares += own.length ** 2;
    });
    return passages.map(({ key }) => this.written.get(key)!);
  }

  /** Takes the passages, and returns their probes. */
  async claim(passages: readonly Passage[]): Promise<Probe[]> {
    for (const passage of passages) this.take(passage);
    return (await this.probesOf(passages)).flat().filter(({ id }) => !this.reserved.has(id));
  }

  /** Every probe of the corpus, once all its passages have been written for. */
  allProbes(): Probe[] | undefined {
    for (const { key } of this.corpus.shuffled(new Random('all'))) if (!this.written.has(key)) return undefined;
    return [...this.written.values()].flat();
  }

  /** The most probes that the corpus is likely to have: those written, and two standard errors above their rate for the rest. */
  mostProbes(): number {
    const [{ size }, { total, squares }] = [this.written, this.yields];
    const deviation = Math.sqrt(Math.max(0, squares / size - (total / size) ** 2));
    const each = size < LEAST_SAMPLE ? this.perPassage.usual : (total + 2 * deviation * Math.sqrt(size) + 2) / size;
    return total + Math.max(0, this.corpus.passageCount - size) * Math.min(each, this.perPassage.most);
  }

  /** How many passages to write for next, when `count` more probes are wanted. */
  passagesFor(count: number): number {
    return Math.ceil(count / this.perPassage.usual);
  }
}
