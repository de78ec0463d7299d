// Picks, among many statements, the few that a sentence could disagree with.
import { contentWords } from '../../english/words.js';
import { bestFirst, groupBy } from '../../lists.js';
import { sentencesIn } from '../../suite/sentences.js';
import { type Statement, tellingTerms } from './disagreement.js';

interface Entry<Item> {
  statement: Item;
  /** Its words outside the answer, and the longest of them. */
  frame: string[];
  keyWords: string[];
}

/** A sentence is compared with a statement when it has one of the statement's longest words, and this share of the rest. */
const KEY_WORDS = 2;
const MIN_SHARED = 0.6;
const TOKEN = /\p{sc=Han}|[\p{L}\p{N}]+/gu;

export class StatementIndex<Item extends Statement> {
  private readonly byKeyWord: Map<string, { entry: Entry<Item> }[]>;
  /**
   * Pages on one template share nearly all their words. So each statement is also filed under the fixed word that the
   * fewest others have, or under undefined if it has none.
   */
  private readonly byFixedRoot: Map<string | undefined, Entry<Item>[]>;

  constructor(statements: readonly Item[], answerOf: (statement: Item) => string) {
    const entries = statements.map((statement) => entryOf(statement, answerOf(statement)));
    const keyed = entries.flatMap((entry) => entry.keyWords.map((word) => ({ word, entry })));
    this.byKeyWord = groupBy(keyed, ({ word }) => word);
    const uses = groupBy(statements.flatMap(fixedRoots), (root) => root);
    this.byFixedRoot = groupBy(
      entries,
      ({ statement }) => bestFirst(fixedRoots(statement), (root) => -uses.get(root)!.length)[0],
    );
  }

  /** Each sentence of the text with each statement that is like it. Words are cheaper than terms, and so go first. */
  *pairs(text: string): Generator<[string, Item]> {
    if (!this.hasAnyLike(tokensOf(text))) return;
    for (const sentence of sentencesIn(text)) {
      const words = tokensOf(sentence);
      if (!this.hasAnyLike(words)) continue;
      for (const root of new Set([undefined, ...tellingTerms(sentence).map((term) => term.root)])) {
        for (const entry of this.byFixedRoot.get(root) ?? []) {
          if (sentence !== entry.statement.sentence && isLike(entry, words)) yield [sentence, entry.statement];
        }
      }
    }
  }

  private hasAnyLike(words: ReadonlySet<string>): boolean {
    return [...words].some((word) => this.byKeyWord.get(word)?.some(({ entry }) => isLike(entry, words)));
  }
}

function entryOf<Item extends Statement>(statement: Item, answer: string): Entry<Item> {
  const given = tokensOf(answer);
  const words = [...tokensOf(contentWords(statement.sentence).join(' '))].filter((word) => !/\d/.test(word));
  const others = words.filter((word) => !given.has(word));
  const frame = others.length > 0 ? others : words;
  return { statement, frame, keyWords: bestFirst(frame, ({ length }) => length).slice(0, KEY_WORDS) };
}

/** A value is left out, since it has many spellings. */
function fixedRoots({ fixed }: Statement): string[] {
  return fixed.filter(({ value }) => !value).map(({ root }) => root);
}

function isLike({ frame, keyWords }: Entry<unknown>, words: ReadonlySet<string>): boolean {
  let shared = 0;
  for (const word of frame) if (words.has(word)) shared++;
  return shared >= MIN_SHARED * frame.length && keyWords.some((word) => words.has(word));
}

function tokensOf(text: string): Set<string> {
  return new Set(
    text
      .toLowerCase()
      .replace(/\p{sc=Han}/gu, ' $& ')
      .match(TOKEN),
  );
}
