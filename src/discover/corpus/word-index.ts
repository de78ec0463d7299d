import type { Corpus } from '../../corpus/corpus.js';
import type { Passage } from '../../corpus/document.js';
import { stemCounts } from '../../models/lexical.js';
import { breathe, type Watcher } from '../../progress.js';
import { mean, sum } from '../../stats/sums.js';

/** How often a text has each stem. */
export type Bag = ReadonlyMap<string, number>;

export interface Match {
  passage: Passage;
  /** 1 for a passage of the usual length that has each stem once. */
  score: number;
}

/** Lucene's constants. */
const [K1, B] = [1.2, 0.75];
/** A larger corpus is represented by a sample. */
const MOST_PASSAGES = 10_000;
const PASSAGES_PER_BREATH = 500;

/** Okapi BM25 over a corpus's headings and texts, to tell how well some words single out a passage. */
export class WordIndex {
  private readonly postings = new Map<string, { places: number[]; weights: number[] }>();
  private readonly meanLength: number;
  private readonly scores: Float64Array;

  private constructor(
    readonly passages: readonly Passage[],
    bags: readonly Bag[],
  ) {
    const lengths = bags.map((bag) => sum(bag.values()));
    this.meanLength = mean(lengths) || 1;
    this.scores = new Float64Array(bags.length);
    for (const [place, bag] of bags.entries()) {
      for (const [stem, count] of bag) {
        if (!this.postings.has(stem)) this.postings.set(stem, { places: [], weights: [] });
        const { places, weights } = this.postings.get(stem)!;
        places.push(place);
        weights.push(this.saturated(count, lengths[place]!));
      }
    }
  }

  static async open(corpus: Corpus, { signal }: Watcher): Promise<WordIndex> {
    const [passages, bags] = [[] as Passage[], [] as Bag[]];
    for (const passage of corpus.spread(MOST_PASSAGES)) {
      if (passages.push(passage) % PASSAGES_PER_BREATH === 0) await breathe(signal);
      bags.push(bagOf(passage));
    }
    return new WordIndex(passages, bags);
  }

  /** From about 0 for a stem that every passage has, to 1 for one that none has. */
  rarity(stem: string): number {
    const size = this.passages.length + 1;
    return Math.log(size / ((this.postings.get(stem)?.places.length ?? 0) + 0.5)) / Math.log(2 * size);
  }

  weigh(stems: readonly string[]): number {
    return sum(stems.map((stem) => this.rarity(stem)));
  }

  /** The score of any text, whether or not it is in the index. */
  score(stems: readonly string[], bag: Bag): number {
    const length = sum(bag.values());
    const weights = stems.map((stem) => this.rarity(stem) * this.saturated(bag.get(stem) ?? 0, length));
    return sum(weights) / (this.weigh(stems) || 1);
  }

  /** The best matches, best first. */
  search(stems: readonly string[], count: number): Match[] {
    const { passages, scores } = this;
    scores.fill(0);
    const total = this.weigh(stems);
    for (const stem of stems) {
      const [share, { places = [], weights = [] } = {}] = [this.rarity(stem) / total, this.postings.get(stem)];
      for (let at = 0; at < places.length; at++) scores[places[at]!]! += share * weights[at]!;
    }
    const best: Match[] = [];
    for (let place = 0, least = 0; place < scores.length; place++) {
      const score = scores[place]!;
      if (score <= least) continue;
      best.splice(best.findLastIndex((other) => other.score >= score) + 1, 0, { passage: passages[place]!, score });
      if (best.length > count) best.pop();
      least = best[count - 1]?.score ?? 0;
    }
    return best;
  }

  private saturated(count: number, length: number): number {
    return (count * (K1 + 1)) / (count + K1 * (1 - B + (B * length) / this.meanLength));
  }
}

export function bagOf({ titlePath, text }: Pick<Passage, 'titlePath' | 'text'>): Bag {
  return stemCounts([...titlePath, text].join('\n'));
}

export function distinctStems(text: string): string[] {
  return [...stemCounts(text).keys()];
}
