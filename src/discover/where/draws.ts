import type { Passage } from '../../corpus/document.js';
import type { Probe } from '../../record/probe.js';
import type { Random } from '../../stats/random.js';
import type { Supply } from '../corpus/supply.js';
import { type Grouping, partsOf, splitKey, spotOf } from './groupings.js';

/** A free writer's probe is picked among so many, so that two seldom share a passage. */
const CHOICE = 12;
/** So many passages are looked through for those of a part. One too small to turn up there is not tested. */
const MOST_LOOKS = 20_000;

/** Draws the probes of any part uniformly and without replacement, whoever has asked them, but for the baseline. */
export class Draws {
  private readonly stream: Iterator<Passage, void>;
  private readonly passages = new Map<string, Passage[]>();
  private readonly probes = new Map<string, Probe[]>();
  private looks = 0;

  constructor(
    private readonly supply: Supply,
    private readonly groupings: readonly Grouping[],
    private readonly random: Random,
  ) {
    this.stream = supply.corpus.shuffled(random);
  }

  /**
   * One probe for each of these distinct parts, unless it has run out. `expected` counts the probes that each part is
   * about to give in all, so that a paid writer writes for them in one round of calls.
   */
  async next(parts: readonly string[], expected: () => Map<string, number>): Promise<(Probe | undefined)[]> {
    const wanted = this.supply.isFree ? CHOICE : 1;
    for (;;) {
      const needs = parts.filter((part) => this.waiting(part).length < wanted).flatMap((part) => this.need(part));
      if (needs.length === 0) break;
      for (const [part, count] of this.supply.isFree ? [] : expected()) {
        const planned = needs.filter((need) => need.part === part).length;
        const passages = this.supply.passagesFor(count - this.waiting(part).length);
        for (let more = planned; more < passages; more++) needs.push(...this.need(part));
      }
      const written = await this.supply.probesOf(needs.map(({ passage }) => passage));
      needs.forEach(({ part }, index) => {
        const isOwn = (probe: Probe): boolean => partsOf(this.groupings, spotOf(probe)).includes(part);
        this.waiting(part).push(
          ...written[index]!.filter((probe) => !this.supply.isReserved(probe.id) && isOwn(probe)),
        );
      });
    }
    return parts.map((part) => {
      const own = this.waiting(part);
      return own.splice(this.random.int(own.length), 1)[0];
    });
  }

  private waiting(part: string): Probe[] {
    if (!this.probes.has(part)) this.probes.set(part, []);
    return this.probes.get(part)!;
  }

  private need(part: string): { part: string; passage: Passage }[] {
    return this.nextPassage(part).map((passage) => ({ part, passage }));
  }

  /** One or none. */
  private nextPassage(part: string): Passage[] {
    const { supply, groupings } = this;
    const [by, , name] = splitKey(part);
    if (by === 'document' && !this.passages.has(part)) {
      const own = supply.corpus.document(name).passages;
      const open = own.filter((one) => !supply.corpus.isRepeat(one) && !supply.isReserved(one.key));
      this.passages.set(part, this.random.shuffle(open));
    }
    while (by !== 'document' && !this.passages.get(part)?.length && this.looks++ < MOST_LOOKS) {
      const { done, value: passage } = this.stream.next();
      if (done) break;
      if (supply.isReserved(passage.key)) continue;
      const listed = groupings.filter((grouping) => grouping.by !== 'document');
      for (const key of partsOf(listed, { document: passage.document, passage: passage.key })) {
        if (!this.passages.get(key)?.push(passage)) this.passages.set(key, [passage]);
      }
    }
    return this.passages.get(part)?.splice(0, 1) ?? [];
  }
}
