import { contentWords } from '../../models/lexical.js';
import { groupBy } from '../../stats/group.js';

const WORDS = 3;
/** Words that begin alike, such as "river" and "rivers", count as one. */
const STEM_LENGTH = 5;
/** They tell how a text is written, and not what it is about. */
const COLOURLESS = new Set(
  `according although among another around became because become began born called died either first following former
   however include included includes including known large largest later like made many much often once part referred
   same second several since sometimes three used uses using usually various well widely within without year years
   january february march april june july august september october november december`.split(/\s+/),
);

/** For each group of texts, the words that many of its texts have and few of the others. */
export function nameGroups(groups: readonly (readonly string[])[]): string[][] {
  const byStem = groups.map((texts) => groupBy(texts.flatMap(distinctWords), stemOf));
  const everywhere = groupBy(
    byStem.flatMap((own) => [...own.values()].flat()),
    stemOf,
  );
  const total = groups.flat().length;
  return byStem.map((own, group) => {
    const size = groups[group]!.length;
    const scored = [...own].map(([stem, words]) => {
      const [inside, overall] = [words.length / size, everywhere.get(stem)!.length / total];
      // One text alone says little about its group.
      return { words, score: ((words.length - 0.7) / size) * Math.log((inside + 0.01) / overall) };
    });
    return scored
      .sort((a, b) => b.score - a.score)
      .slice(0, WORDS)
      .map(({ words }) => commonest(words));
  });
}

function distinctWords(text: string): string[] {
  const isTelling = (word: string): boolean =>
    /^(\p{L}{3,30}|\p{sc=Han}{2})$/u.test(word) && !COLOURLESS.has(word.toLowerCase());
  return [
    ...new Map(
      contentWords(text)
        .filter(isTelling)
        .map((word) => [stemOf(word), word]),
    ).values(),
  ];
}

function stemOf(word: string): string {
  return word.toLowerCase().replace(/s$/, '').slice(0, STEM_LENGTH);
}

function commonest(words: readonly string[]): string {
  return [...groupBy(words, (word) => word)].sort(([, a], [, b]) => b.length - a.length)[0]![0];
}
