import type { Passage } from '../../corpus/document.js';
import { documentOf, passageOf } from '../../record/fact.js';
import type { Probe } from '../../record/probe.js';
import { argmax } from '../../stats/sums.js';
import type { Proposal } from '../strategy.js';

/** Counts what has been asked of each document and passage, so that those asked least come next. */
export class Coverage {
  private readonly probes = new Set<string>();
  private readonly ofDocument = new Map<string, number>();
  private readonly ofPassage = new Map<string, number>();

  has({ id }: Probe): boolean {
    return this.probes.has(id);
  }

  add({ id, fact }: Probe): void {
    if (this.probes.has(id)) return;
    this.probes.add(id);
    increase(this.ofDocument, documentOf(fact)!);
    increase(this.ofPassage, passageOf(fact)!);
  }

  /** Passages that were not asked about come first, from the documents that were asked about least. */
  choose(pool: readonly Proposal[], count: number): Proposal[] {
    const left = [...pool];
    const novelty = ({ probe: { fact } }: Proposal): number =>
      1 / (1 + (this.ofDocument.get(documentOf(fact)!) ?? 0)) - (this.ofPassage.get(passageOf(fact)!) ?? 0);
    return Array.from({ length: Math.min(count, left.length) }, () => {
      const [next] = left.splice(argmax(left.map(novelty)), 1);
      this.add(next!.probe);
      return next!;
    });
  }

  /** A worth for passages, by which each document has its turn before any has a second. */
  inTurn(): (passage: Passage) => number {
    const turns = new Map<string, number>();
    return ({ document }) => -increase(turns, document) - (this.ofDocument.get(document) ?? 0);
  }
}

function increase(counts: Map<string, number>, key: string): number {
  counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts.get(key)!;
}
