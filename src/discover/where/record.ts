import type { Corpus } from '../../corpus/corpus.js';
import { Random } from '../../stats/random.js';
import { sum } from '../../stats/sums.js';
import { defineNote, defineNotes } from '../../store/notes.js';
import { type Grouping, partKey, splitKey } from './groupings.js';
import type { Themes } from './themes.js';

/** A grouping as a run keeps it. */
export interface Division extends Pick<Grouping, 'by' | 'field' | 'depth' | 'count'> {
  /** Its largest parts, with their shares of a sample of the passages. */
  parts: [name: string, share: number][];
}

export interface WhereRecord {
  divisions: Division[];
  /** Whether people's questions were asked first, so that not even a random search is a random sample. */
  hasHeadStart: boolean;
  /** Some items with their themes, for a map. */
  themed: Pick<Themes, 'unit' | 'items'>;
}

/** Unset for a graph, and for a run of a release that kept none. */
export const whereNote = defineNote<WhereRecord>('where');
/** The keys of a probe's parts, by its id. */
export const partNotes = defineNotes<string[]>('parts');
/** The keys of the suspects that a probe was drawn for, by its id. */
export const drawnNotes = defineNotes<string[]>('drawn');
/** Whether every probe that the writer can make has been asked. */
export const isWholeNote = defineNote<boolean>('whole');

const SAMPLE = 1000;
const LISTED_PARTS = 1000;
/** How the significance is shared among the groupings that have several parts. */
const EMPHASIS: Record<Grouping['by'], number> = { field: 10, folder: 10, theme: 7, document: 1 };

export function divisionsOf(corpus: Corpus, groupings: readonly Grouping[]): Division[] {
  const spots: { document: string; passage: string }[] = [];
  for (const { document, key } of corpus.shuffled(new Random('shares'))) {
    if (spots.push({ document, passage: key }) === SAMPLE) break;
  }
  return groupings.map(({ names, of, pathOf: _, ...division }) => {
    const shares = new Map(names.map((name) => [name, 0]));
    const found = names.length > 0 ? spots.flatMap(of) : [];
    for (const name of found) shares.set(name, (shares.get(name) ?? 0) + 1 / found.length);
    return { ...division, parts: [...shares].sort(([, a], [, b]) => b - a).slice(0, LISTED_PARTS) };
  });
}

/** A part's share of the significance: half of its grouping's goes by size, and half to all parts alike. */
export function weightIn(divisions: readonly Division[], division: Division, share = 1 / division.count): number {
  const emphasis = ({ by, count }: Division): number => (count > 1 ? EMPHASIS[by] : 0);
  return ((emphasis(division) / (sum(divisions.map(emphasis)) || 1)) * (share + 1 / division.count)) / 2;
}

/** `weightIn` by a part's key. They are fixed before any answer, and add up to 1 at most. */
export function partWeights(divisions: readonly Division[]): { listed: string[]; of(part: string): number } {
  const listed = new Map(
    divisions.flatMap((one) => one.parts.map(([name, share]) => [partKey(one, name), weightIn(divisions, one, share)])),
  );
  const unlisted = (part: string): number => {
    const [by, field] = splitKey(part);
    const division = divisions.find((one) => one.by === by && (one.field ?? '') === field);
    return division ? weightIn(divisions, division, division.parts.length > 0 ? 0 : undefined) : 0;
  };
  return { listed: [...listed.keys()], of: (part) => listed.get(part) ?? unlisted(part) };
}
