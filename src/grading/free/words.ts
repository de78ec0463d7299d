const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}`;
const LETTER = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{M}])`;
const NUMERAL = String.raw`(?:\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+,\d\d?(?![\d,])|\d+(?:[./:^]\d+)*|(?<![\p{L}\p{N}.)])\.\d+)`;
const WORD = new RegExp(
  [
    String.raw`\d{4}-\d\d-\d\d(?!\d)`,
    String.raw`(?<=[a-zA-Z])\d+(?:\.\d+)*`,
    String.raw`(?:(?<![\p{L}\p{N}%)-]|\d )-)?√?${NUMERAL}(?:(?:st|nd|rd|th|'?s|e[-+]?\d\d?)\b)?`,
    `[${UNSPACED}]`,
    String.raw`°[CF]\b|[%$€£¥=]`,
    `${LETTER}+(?:[+#]+(?![\\p{L}\\p{N}])|'t\\b)?`,
  ].join('|'),
  'gu',
);
const ABBREVIATION = /^(?:\p{Lu}|mrs?|ms|dr|st|mt|jr|sr|no|vs|prof|rev|gen|lt|col|inc|co|approx)$/iu;

/** Markup and spellings that hide a word, in the order in which they are undone. */
const PLAINER: [RegExp, string | ((found: string) => string)][] = [
  [/\[\^?\d+\^?\]|(?<=[\p{L}.,]{3}|\d{4})[¹²³⁰-⁹]+/gu, ''],
  [/\]\([^\s)]*\)/g, ' '],
  [/^[ \t]*(?:\d\d?[.)]|[-*•]) +(?=\S)/gm, '; '],
  [/\{,\}/g, ','],
  [/(?<![\d.,])\d{1,3}(?:[ \u00a0\u2009\u202f]\d{3})+(?![\d-])/g, (digits) => digits.replace(/\s/g, ',')],
  [/(?<![\d.,])\d\d?(?:,\d\d)+,\d{3}(?!\d)/g, (digits) => digits.replaceAll(',', '')],
  [/(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+,\d\d?(?!\d)/g, (digits) => digits.replaceAll('.', '').replace(',', '.')],
  [/(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+\.000(?![.,]?\d)/g, (digits) => digits.replaceAll('.', ',')],
  [/(?<=\d) ?(?:[×x*]|\\times|\\cdot) ?10\^\{?(-?\d\d?)\}?/g, 'e$1'],
  [/\^\{(\d+)\}/g, '^$1'],
  [/(?<=\b\d\d?)\.(?=[0-5]\d ?[ap]\.?m\b)/g, ':'],
  [/(?<=\d) ?(?:\*|\\times|\\cdot) ?(?=\d)/g, '×'],
  [/\b(\d+(?: degrees| ?°[CF])?) below zero/g, '-$1'],
  [/\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}/g, '$1/$2'],
  [/\\sqrt\{([^{}]*)\}/g, '√$1'],
  [/\\(?:boxed|text\w*|math\w+|left|right)\b|\\(?=[$%()[\],.+#&_-])|[*`]/g, ''],
  [/\$(-?[\d.,/√]+)\$/g, '$1'],
  [/(?<=\d)(?=[¼-¾⅓-⅞])/g, ' '],
  [/[−–]/g, '-'],
  [/[‘’]/g, "'"],
  [/-([$€£¥])/g, '$1-'],
  [/(?<=\p{L})'s\b/gu, ''],
  [/\bper cent\b/gi, 'percent'],
  [/(?<=\p{Ll}{2})(?=\p{Lu})/gu, '-'],
  [/\b(1\d|20)(\d\d)-(\d\d)\b(?!-)(?<!-(?:0\d|1[0-2]))/g, '$1$2-$1$3'],
  [/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16)],
  [/[०-९০-৯]/g, (digit) => String((digit.charCodeAt(0) - 6) % 16)],
  [/&/g, ' and '],
];

export interface Word {
  /** In lower case, and without Latin accents. */
  text: string;
  isCapital: boolean;
  /** The marks between it and the word before, without spaces. */
  gap: string;
  /** Whether it follows the word before with nothing between, as in "B12". */
  isJoined: boolean;
  /** The number of its sentence. */
  sentence: number;
}

/** The words and numerals of a text, whatever Markdown or LaTeX they are dressed in. */
export function splitWords(text: string): Word[] {
  const plain = plainText(text);
  const words: Word[] = [];
  let [end, sentence] = [0, 0];
  for (const { 0: found, index } of plain.matchAll(WORD)) {
    const between = plain.slice(end, index);
    const previous = words.at(-1);
    const isCapital = /^\p{Lu}/u.test(found);
    const isAbbreviated = previous?.isCapital && ABBREVIATION.test(previous.text) && /^\. *$/.test(between);
    const isEnd =
      /[\n。！？]/.test(between) || (/[.!?]\S*\s/.test(between) && !/^\p{Ll}/u.test(found) && !isAbbreviated);
    if (previous && isEnd) sentence++;
    words.push({
      text: found.toLowerCase(),
      isCapital,
      gap: isAbbreviated ? '' : between.replace(/[\s"'“”{}]/g, ''),
      isJoined: previous !== undefined && between === '',
      sentence,
    });
    end = index + found.length;
  }
  return words;
}

function plainText(text: string): string {
  return PLAINER.reduce((plainer, [pattern, replacement]) => plainer.replace(pattern, replacement as string), text)
    .replace(/\b(?:\p{L}\.){2,6}(?! ?\p{Lu}\p{Ll})/gu, (initials) => initials.replaceAll('.', ''))
    .normalize('NFKD')
    .replace(/(?<=[a-z])\p{M}+/giu, '')
    .normalize('NFC')
    .replaceAll('⁄', '/');
}
