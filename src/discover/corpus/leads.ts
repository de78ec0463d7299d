import type { Passage } from '../../corpus/document.js';
import { bestFirst } from '../../lists.js';
import { documentOf } from '../../record/fact.js';
import type { Probe } from '../../record/probe.js';
import type { Random } from '../../stats/random.js';
import type { Places } from './places.js';
import type { Supply } from './supply.js';

/** A passage that has not been written for. */
export interface Lead {
  passage: Passage;
  /** The id of the missed probe that led here, if one did. */
  parent?: string;
}

/** So many documents on either side of one are looked at for others of its folder. */
const SIBLINGS = 2;
const MOST_OF_A_PAGE = 20;

/** The passages that wait for the writer: random ones, and those that misses point at. */
export class Leads {
  private waiting = new Map<string, Lead>();
  private stream: Iterator<Passage, void>;
  /** Whether every passage has been taken. */
  isSpent = false;

  constructor(
    private readonly supply: Supply,
    private readonly places: Places,
    private readonly foldersOf: (document: string) => string[],
    private readonly random: Random,
  ) {
    this.stream = supply.corpus.shuffled(random);
  }

  add(leads: readonly Lead[]): void {
    for (const lead of leads) this.waiting.set(lead.passage.key, lead);
  }

  /** Adds random passages. Those that were once let go come round again, so the search ends only when none is open. */
  draw(count: number): void {
    let drawn = this.supply.next(this.stream, count);
    if (drawn.length === 0 && this.waiting.size === 0 && !this.isSpent) {
      this.stream = this.supply.corpus.shuffled(this.random);
      drawn = this.supply.next(this.stream, count);
      this.isSpent = drawn.length === 0;
    }
    this.add(drawn.filter(({ key }) => !this.waiting.has(key)).map((passage) => ({ passage })));
  }

  /** Takes the best `count`, and lets all but `kept` of the others go. */
  take(count: number, kept: number, worthOf: (passage: Passage) => number): Lead[] {
    const open = [...this.waiting.values()].filter(({ passage }) => !this.supply.isTaken(passage));
    const ranked = bestFirst(open, ({ passage }) => worthOf(passage));
    this.waiting = new Map(ranked.slice(count, count + kept).map((lead) => [lead.passage.key, lead]));
    return ranked.slice(0, count);
  }

  /** A passage of a miss's document, of each near it in meaning and of some in its folder. Of an outdated page, many. */
  nextTo({ id, fact }: Probe): Lead[] {
    const { supply, places } = this;
    const source = documentOf(fact)!;
    return [...new Set([source, ...places.neighboursOf(source), ...this.siblingsOf(source)])].flatMap((document) => {
      const { passages } = supply.corpus.document(document);
      const open = places.isOutdated(document)
        ? passages.filter((passage) => /\d/.test(passage.text) && supply.isOpen(passage)).slice(0, MOST_OF_A_PAGE)
        : [passages.find((passage) => supply.isOpen(passage)) ?? []].flat();
      return open.map((passage) => ({ passage, parent: id }));
    });
  }

  /** Documents are numbered in the order of their paths. */
  private siblingsOf(document: string): string[] {
    const { corpus } = this.supply;
    const folder = this.foldersOf(document).at(-1);
    if (folder === undefined) return [];
    const first = corpus.document(document).number - SIBLINGS;
    const numbers = Array.from({ length: 2 * SIBLINGS + 1 }, (_, offset) => first + offset);
    const ids = corpus.ids(numbers.filter((number) => number >= 0 && number < corpus.documentCount));
    return ids.filter((id) => this.foldersOf(id).includes(folder));
  }
}
