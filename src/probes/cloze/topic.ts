import type { Passage } from '../../corpus/document.js';
import { bearerOf } from './lexicon.js';
import { isNoun, parseSentence, splitSentences, withoutAsides } from './sentences.js';
import { classesOf, senseAt, sensesOf } from './wordnet.js';
import { holds, rootsOf } from './words.js';

/** What a document is about, as far as references to it need. */
export interface Topic {
  /** The title as it would stand in the middle of a sentence, such as "the Nile". */
  name: string;
  /** The ways in which the text names it, the longest first. */
  aliases: string[];
  pronoun: 'he' | 'she' | 'it';
  /** The nouns by which the text can refer to it, as in "the river". */
  nouns: Set<string>;
  roots: Set<string>;
}

const VAGUE_NOUNS =
  /^(?:name|term|part|form|type|kind|one|member|group|unit|area|place|object|thing|state|body|point)$/;

export function topicOf(passages: readonly Passage[]): Topic {
  const fullTitle = passages[0]?.titlePath[0] ?? '';
  const title = withoutAsides(fullTitle);
  const opening = passages
    .slice(0, 4)
    .map(({ text }) => text)
    .join('\n')
    .slice(0, 3000);
  const lead = withoutAsides(splitSentences(opening)[0] ?? '');
  const pronoun = pronounOf(title, lead, opening);
  const lowered = title.charAt(0).toLowerCase() + title.slice(1);
  const written = !holds(opening.replace(/(?:^|[.\n] ?)\S+/g, ' '), title) && holds(opening, lowered) ? lowered : title;
  const article = pronoun === 'it' && lead.toLowerCase().startsWith(`the ${title.toLowerCase()}`) ? 'the ' : '';
  const words = title.split(/,| of | the /)[0]!.split(' ');
  const shortNames = pronoun === 'it' ? [title.split(',')[0]!] : [words.at(-1)!, words[0]!];
  return {
    name: article + written,
    aliases: [...new Set([title, lowered, ...shortNames])].filter((alias) => alias.length > 2),
    pronoun,
    nouns: pronoun === 'it' ? nounsFor(title, lead) : new Set(),
    roots: rootsOf(fullTitle),
  };
}

function pronounOf(title: string, lead: string, opening: string): Topic['pronoun'] {
  const count = (pattern: RegExp): number => opening.match(pattern)?.length ?? 0;
  const [he, she] = [count(/\b(?:[Hh]e|[Hh]is)\b/g), count(/\b(?:[Ss]he|[Hh]er)\b/g)];
  const noun = definingNoun(lead);
  const isPerson = noun === undefined ? bearerOf(title.split(' ')[0]!) !== undefined : sensesOf(noun)[0]?.field === 18;
  if (!isPerson || !/\p{Lu}\S*$/u.test(title) || /^(?:The|An?) /.test(lead) || he === she) return 'it';
  return he > she ? 'he' : 'she';
}

/** "river" in "The Nile is the longest river in Africa". */
function definingNoun(lead: string): string | undefined {
  const tokens = parseSentence(lead.slice(0, 400)).tokens;
  const copula = tokens.findIndex(
    ({ text }, at) => /^(?:is|was)$/.test(text) && /^(?:an?|the)$/.test(tokens[at + 1]?.text ?? ''),
  );
  if (copula < 0) return undefined;
  return tokens.find(
    ({ tag }, at) =>
      at > copula && tag === 'NOUN' && !isNoun(tokens[at + 1]) && !/^(?:-|['’]s)$/.test(tokens[at + 1]?.text ?? ''),
  )?.text;
}

function nounsFor(title: string, lead: string): Set<string> {
  const sense = sensesOf(title)[0] ?? sensesOf(title.toLowerCase())[0];
  const classes = sense?.isInstance || sense?.field === 27 ? [...classesOf(sense.offset)].slice(1, 5) : [];
  const head = /^\p{Lu}\S* (?:.* )?\p{Lu}/u.test(title) ? title.split(' of ')[0]!.split(' ').at(-1)!.toLowerCase() : [];
  const nouns = [definingNoun(lead) ?? [], head, classes.flatMap((offset) => senseAt(offset).lemmas)].flat();
  return new Set(nouns.filter((noun) => !VAGUE_NOUNS.test(noun)));
}
