import model from 'wink-eng-lite-web-model';
import winkNLP from 'wink-nlp';
import { lazy } from './memo.js';

export interface Span {
  start: number;
  end: number;
}

export interface Token extends Span {
  text: string;
  /** A Universal Dependencies part of speech, such as `NOUN`. */
  tag: string;
}

/** A sentence, or one side of a semicolon, without its asides in brackets. */
export interface Sentence {
  text: string;
  tokens: Token[];
  /** As it stands in the passage. */
  quotation: string;
}

const tagger = lazy(() => winkNLP(model, ['sbd', 'pos']));

const ASIDE = / ?(?:\([^()]{0,200}\)|\[[^[\]]{0,200}\])/g;
const BREAK = /(?<=[.!?]["”’)]?)\s+(?=["“]?[\p{Lu}\d])|(?<=;)\s+|\s*\n\s*/gu;
const ABBREVIATION =
  /(?:^|[\s(."-])(?:\p{L}|Mrs?|Ms|Dr|Prof|St|Mt|Ft|Jr|Sr|Gen|Col|Lt|Capt|Sgt|Rev|Gov|Sen|Rep|Hon|Inc|Ltd|Co|Corp|Bros|No|Op|Vol|Fig|vs|ca|cf|al|pp|approx|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\.$/u;

/** Cuts a passage into verbatim sentences. */
export function splitSentences(text: string): string[] {
  const sentences: string[] = [];
  let start = 0;
  for (const { index, 0: gap } of text.matchAll(BREAK)) {
    const tail = text.slice(Math.max(start, index - 200), index);
    const isInside = ABBREVIATION.test(tail.slice(-9)) || tail.lastIndexOf('(') > tail.lastIndexOf(')');
    if (isInside && !gap.includes('\n')) continue;
    sentences.push(text.slice(start, index));
    start = index + gap.length;
  }
  return [...sentences, text.slice(start)].map((sentence) => sentence.trim()).filter(Boolean);
}

export function withoutAsides(text: string): string {
  return text.replace(ASIDE, '').replace(/\s+/g, ' ').trim();
}

export function parseSentence(text: string, quotation = text): Sentence {
  const parsed = tagger().readDoc(text).tokens();
  const tags = parsed.out(tagger().its.pos);
  let end = 0;
  const tokens = parsed.out().map((word, index): Token => {
    const start = Math.max(end, text.indexOf(word, end));
    end = start + word.length;
    return { text: word, tag: tags[index]!, start, end };
  });
  return { text, tokens, quotation };
}

export function isNoun(token: Token | undefined): boolean {
  return token?.tag === 'NOUN' || token?.tag === 'PROPN';
}

export function isVerb(token: Token | undefined): boolean {
  return token?.tag === 'VERB' || token?.tag === 'AUX';
}
