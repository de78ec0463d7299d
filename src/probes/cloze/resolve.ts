import { bearerOf } from './lexicon.js';
import { findNames, opensSentence } from './names.js';
import { withoutAsides } from './sentences.js';
import type { Topic } from './topic.js';
import { holds } from './words.js';

const CONNECTIVE =
  /^(?:[-*•] |\d+\. )?(?:(?:However|Moreover|Furthermore|Additionally|In addition|Also|Nevertheless|Nonetheless|In fact|Indeed|Finally|Eventually|Ultimately|Note)[,:] |(?:But|And|Yet|Note that) )?/;
/** An opening such as "In 1904," and the rest. */
const OPENING = /^((?:In|On|At|From|After|During|As|For|Between) [^,]{3,40}(?:, \d{4})?, |In (?:\w+ )?\d{4} )?(.*)$/s;
const PRONOUNS = { he: /^([Hh]e|[Hh]is) /, she: /^([Ss]he|[Hh]er) /, it: /^([Ii]t|[Ii]ts) / };
/** "It is said that" refers to nothing. */
const EMPTY_IT =
  /^it (?:\w+ ){1,4}(?:that|whether|if|until|how)\b|^it (?:is|was|can be|would be|may be) (?:\w+ ){1,2}to\b|^it (?:takes|took|seems)/i;

/** A passage's sentences without asides, with the title in place of whatever safely refers to it. */
export function resolveSentences(quotations: readonly string[], topic: Topic): string[] {
  // A paragraph of a life that opens with "He" speaks of the one whose life it is.
  let isInFocus = topic.pronoun !== 'it';
  let previous = '';
  return quotations.map((quotation) => {
    const plain = withoutAsides(quotation).replace(CONNECTIVE, '');
    const [, opening = '', clause = ''] = OPENING.exec(plain)!;
    const resolved = resolveSubject(clause, topic, isInFocus && !hasRival(opening, topic), previous);
    const text = opening + resolved;
    const isAboutTopic = topic.aliases.some((alias) => resolved.replace(/^(?:the|an?) /i, '').startsWith(alias));
    isInFocus =
      topic.pronoun === 'it'
        ? isAboutTopic && !/^(?:\S+ ){0,3}\S+['’]s /.test(resolved)
        : isAboutTopic || (isInFocus && !hasRival(text, topic) && !KIN.test(text));
    previous = `${previous.slice(-400)} ${text}`;
    return text.charAt(0).toUpperCase() + text.slice(1);
  });
}

const KIN = /\b(?:father|mother|son|daughter|brother|sister|wife|husband|uncle|aunt|friend)\b/;

function resolveSubject(clause: string, topic: Topic, isInFocus: boolean, previous: string): string {
  const pronoun = PRONOUNS[topic.pronoun].exec(clause);
  if (pronoun) {
    if (!isInFocus || EMPTY_IT.test(clause)) return clause;
    const isPossessive = /^(?:his|her|its)$/i.test(pronoun[1]!);
    return `${topic.name}${isPossessive ? "'s" : ''} ${clause.slice(pronoun[0].length)}`;
  }
  const [phrase, noun] = /^[Tt]he ([a-z]+)(?=['’]s | (?:is|was|has|had|also|[a-z]+(?:ed|s))\b)/.exec(clause) ?? [];
  if (noun === undefined || !topic.nouns.has(noun) || holds(previous, `another ${noun}`)) return clause;
  return topic.name + clause.slice(phrase!.length);
}

/** Whether somebody else is named, to whom a pronoun could refer. */
function hasRival(text: string, topic: Topic): boolean {
  return findNames(text).some(
    (name) => !topic.aliases.includes(name.text) && (opensSentence(name) || bearerOf(name.text.split(' ')[0]!)),
  );
}
