// Tells two statements on one subject from one form of words that pages about different things fill in.
import { posix } from 'node:path';
import type { Passage } from '../../corpus/document.js';
import { contentWords, wordSet } from '../../english/words.js';
import type { Disagreement } from './disagreement.js';
import type { Pages } from './pages.js';
import { stemOf, stemsOf } from './wording.js';

export interface Dispute extends Disagreement {
  /** The first passage's sentence, and the question that it answers. */
  sentence: string;
  question: string;
  /** Whether the subject gave the second passage's value. */
  isGiven: boolean;
  /** Whether the sentence stands in the documents with yet other values. */
  isForm: boolean;
  pages: Pages;
}

/** Words of a title that tell what sort of page it is, or which version, and not what it is about. */
const GENERIC = wordSet(`
  policy policies guide guidelines handbook manual faq faqs overview introduction summary notes page rules information
  old new copy draft final archive archived legacy updated current version previous md txt html`);
/** A sentence with fewer words of meaning, such as "Default: false", leans on what stands around it. */
const MIN_OWN_WORDS = 3;
const POINTS_BACK = /^(?:it|its|this|these|that|those|they|their|he|she|his|her)\b|\b(?:this|these|here)\b/i;
/** A field or a table's row, which is about whatever its headings name. */
const LABELLED = /^(?:\S+ ){0,2}\S+: /;

export function areOnOneSubject(own: Passage, other: Passage, dispute: Dispute): boolean {
  const { sentence, question, isGiven, isForm, isExact, isNumeric, shared, pages } = dispute;
  const [ours, theirs] = [subjectOf(own), subjectOf(other)];
  const [onlyOurs, onlyTheirs] = [missing(ours, theirs), missing(theirs, ours)];
  const isSameHeading = ours.length > 0 && onlyOurs.length + onlyTheirs.length === 0;
  const standsAlone = shared >= MIN_OWN_WORDS && !POINTS_BACK.test(sentence);
  if (isSameHeading && standsAlone && isExact && !isForm) return true;
  if (!standsAlone || isForm || LABELLED.test(sentence) || !(isGiven || (isExact && isNumeric))) return false;

  const [ourPage, theirPage] = [own, other].map(({ document }) => stemsOf(pages.wordsOf(document).join(' ')));
  const [ourOwn, theirOwn] = [
    onlyOurs.filter((word) => !theirPage!.has(stemOf(word))),
    onlyTheirs.filter((word) => !ourPage!.has(stemOf(word))),
  ];
  const [asked, said] = [stemsOf(question), stemsOf(sentence)];
  // The question says which of the two it means.
  const near = stemsOf([...other.titlePath, other.text].join(' '));
  if (onlyOurs.map(stemOf).some((stem) => asked.has(stem) && !said.has(stem) && !near.has(stem))) return false;
  const hasOwnName = [namesAny(own, ourOwn, pages), namesAny(other, theirOwn, pages)];
  if (isGiven ? hasOwnName.every(Boolean) : hasOwnName.some(Boolean)) return false;
  return !(onlyOurs.length > 0 && onlyTheirs.length > 0 && areSiblings(own, other, pages));
}

function subjectOf({ titlePath }: Passage): string[] {
  return telling(titlePath.join(' '));
}

function telling(title: string): string[] {
  return contentWords(title).filter((word) => !GENERIC.has(word));
}

function missing(words: readonly string[], others: readonly string[]): string[] {
  const stems = new Set(others.map(stemOf));
  return words.filter((word) => !stems.has(stemOf(word)));
}

/** Whether the page's prose uses one of these words as a name: with a capital, and never without. */
function namesAny({ document }: Passage, words: readonly string[], { corpus }: Pages): boolean {
  const used = corpus.document(document).passages.flatMap(({ text }) => text.match(/[\p{L}\p{N}]+/gu) ?? []);
  return words.some((word) => {
    const own = used.filter((one) => one.toLowerCase() === word);
    return own.length > 0 && (/\d/.test(word) || !own.includes(word));
  });
}

/** Pages of one series have titles of one pattern, or the same headings, or much the same text. */
function areSiblings(one: Passage, other: Passage, pages: Pages): boolean {
  const [ours, theirs] = [telling(one.titlePath[0]!), telling(other.titlePath[0]!)];
  const [onlyOurs, onlyTheirs] = [missing(ours, theirs), missing(theirs, ours)];
  if (onlyOurs.length === 0 && onlyTheirs.length === 0) return true;
  if (onlyOurs.length === 0 || onlyTheirs.length === 0) return false;
  if (onlyOurs.length < ours.length) return true;
  if (posix.dirname(one.document) !== posix.dirname(other.document)) return false;
  const [own, others] = [one, other].map(({ document }) => pages.corpus.document(document).passages);
  const headings = (passages: Passage[]): string[] => [
    ...new Set(passages.flatMap(({ titlePath }) => titlePath.slice(1))),
  ];
  const common = headings(own!).filter((heading) => headings(others!).includes(heading));
  const words = [one, other].map(({ document }) => telling(pages.wordsOf(document).join(' ')));
  return common.length > 1 || (own!.length > 1 && missing(words[0]!, words[1]!).length < words[0]!.length / 2);
}
