import { readFileSync } from 'node:fs';
import wordListPath from 'word-list';

/** What a glyph with no letters in the font's table may stand for. Of two that fit, the earlier is the likelier. */
const LIGATURES = ['fl', 'fi', 'ff', 'ffi', 'ffl'];
/** Few fonts have these, and in a short word they would fit by chance. */
const RARE_LIGATURES = ['ti', 'tt', 'ft'];
const MOST_GAPS = 3;
const BROKEN_WORD = /(?<!\p{L})(\p{L}+)[-‐]\n(\p{L}+)/gu;

let english: Set<string> | undefined;
let withLigatures: string | undefined;

/** Turns `ﬁ` into `fi`, and fills in the ligatures that came out as NUL: `work␀ow`, `o␀cial`. */
export function restoreLigatures(text: string): string {
  const plain = text.replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize('NFKC'));
  if (!plain.includes('\0')) return plain;
  return plain.replace(/[\p{L}\0]+/gu, (word) => {
    const parts = word.split('\0');
    if (parts.length === 1) return word;
    if (parts.length > MOST_GAPS + 1 || parts.join('') === '') return parts.join('');
    const ligatures = word.length > 4 ? [...LIGATURES, ...RARE_LIGATURES] : LIGATURES;
    const spellings = parts.reduce<string[]>(
      (starts, part, index) =>
        index === 0 ? [part] : starts.flatMap((start) => ligatures.map((ligature) => start + ligature + part)),
      [],
    );
    return spellings.find((spelling) => isEnglish(spelling.toLowerCase())) ?? spellByAnalogy(parts);
  });
}

/**
 * Joins lines of this document. A hyphen at a line's end goes if the document or the dictionary has the word without
 * it ("docu-ment"), and stays otherwise ("peer-reviewed").
 */
export function lineJoiner(document: string): (lines: string[]) => string {
  const words = new Set(document.toLowerCase().match(/\p{L}+(?:-\p{L}+)?/gu));
  const isWord = (word: string): boolean => words.has(word) || isEnglish(word);
  const broken = [...document.toLowerCase().matchAll(BROKEN_WORD)];
  // Browsers and most word processors never break a word, so their hyphens are real.
  const breaksWords = broken.filter(([, start, end]) => isWord(start! + end!)).length > broken.length / 2;
  const joinBroken = (start: string, end: string): string => {
    const [left, right] = [start.toLowerCase(), end.toLowerCase()];
    if (words.has(`${left}-${right}`) || end[0] !== right[0]) return `${start}-${end}`;
    const isOneWord =
      words.has(left + right) || (breaksWords && (isWord(left + right) || !isEnglish(left) || !isEnglish(right)));
    return isOneWord ? start + end : `${start}-${end}`;
  };
  return (lines) =>
    lines
      .join('\n')
      .replace(BROKEN_WORD, (_, start: string, end: string) => joinBroken(start, end))
      .replace(/(?<=\S[-–—/])\n|(?<=[\u3000-\u9fff\uff00-\uffef])\n/g, '')
      .replaceAll('\n', ' ')
      .replace(/(?<=\w) (?=[,.;)](?: |$))/g, '');
}

/** For a name or a new word: the ligature with which the longest stretch around the gap occurs in some English word. */
function spellByAnalogy(parts: readonly string[]): string {
  withLigatures ??= [...dictionary()].filter((word) => /f[fil]/.test(word)).join(' ');
  const known = withLigatures;
  return parts.reduce((before, after) => {
    for (let reach = 4; reach > 0; reach--) {
      const around = (ligature: string): string =>
        (before.slice(-reach) + ligature + after.slice(0, reach)).toLowerCase();
      const ligature = ['fi', 'fl', 'ff', 'ffi', 'ffl'].find((candidate) => known.includes(around(candidate)));
      if (ligature) return before + ligature + after;
    }
    return `${before}fi${after}`;
  });
}

function isEnglish(word: string): boolean {
  return dictionary().has(word);
}

function dictionary(): Set<string> {
  english ??= new Set(readFileSync(wordListPath, 'utf8').split('\n'));
  return english;
}
