import { hasFiniteVerb, isNoun, isVerb, type Token } from './sentences.js';
import type { Topic } from './topic.js';
import { holds, rootOf, wordSet } from './words.js';

/** Words that point at something in another sentence. */
const POINTER =
  /\b(?:this|these|those|here|latter|aforementioned|the former(?! \w+ [A-Z])|the (?:same|following|next|previous|other|others|rest|above|two|three|four|remaining)|another|others|such(?! as)|(?:years?|months?|days?|weeks?|decades?|centuries) (?:later|earlier|after that|before that)|that (?:year|time|day|month|point|period|season|night|same)|at the time|thereafter|afterwards?|meanwhile|instead(?! of)|likewise|similarly|respectively|in turn|as a result(?! of)|(?:see|listed|described|shown) (?:above|below)|for (?:example|instance)|otherwise|therefore|thus|hence|consequently)\b/i;
const POINTING_START =
  /^(?:That|Then|Later|Both|Each|Other|Some|Many|Most|All|One|Several|Soon|Again|Next|Now|So|Or|Either|Neither|Only|Even|I|My|Subsequent\w*|Further|Similar|Examples?|See|Not)\b(?! of (?:the )?[A-Z])/;
const PERSONAL = wordSet('he she him his her himself herself');
const IMPERSONAL = wordSet('it its they them their');
/** "The" before one of these needs no earlier mention. */
const UNIQUE = wordSet(`
  world earth sun moon north south east west northeast northwest southeast southwest equator sea ocean sky public
  government internet universe atmosphere body brain throne press future past age year century periodic federal human
  national first last only largest highest longest main most capital`);
/** Stand-ins for something that was named before. */
const STAND_INS = wordSet(`
  company group team band film album song book novel series show game war battle project city town village area region
  island river country state county school university church building station line system program programme process plan
  form document site club party organization organisation couple pair family king emperor army ship treaty act law case
  term word name story play episode work event incident attack campaign season award title position role device model
  theory study report method result results species character district park road bridge port planet empire kingdom`);

/** Why a statement cannot be understood from its title alone, if it cannot. */
export function whyDependent(text: string, tokens: readonly Token[], topic: Topic, title: string): string | undefined {
  if (POINTER.test(text) || POINTING_START.test(text)) return 'points to another sentence';
  for (const [at, token] of tokens.entries()) {
    const word = token.text.toLowerCase();
    const earlier = (): Token[] => tokens.slice(0, at);
    if (word === 'there' && !/^(?:is|are|was|were|ha[sd]|have|will|may)$/.test(tokens[at + 1]?.text ?? '')) {
      return 'points to another sentence';
    }
    if (
      (PERSONAL.has(word) || IMPERSONAL.has(word)) &&
      token.text !== 'IT' &&
      !hasAntecedent(word, earlier(), tokens[at + 1], topic)
    ) {
      return 'has a pronoun with no antecedent';
    }
    if (word === 'the' && isDangling(tokens, at, topic, title)) return 'refers to something unnamed';
  }
  return undefined;
}

/** An antecedent has to be the subject of an earlier clause, or the owner in "Darwin and his wife". */
function hasAntecedent(pronoun: string, earlier: Token[], next: Token | undefined, topic: Topic): boolean {
  const verb = earlier.findIndex(isVerb);
  const subject = verb < 0 ? earlier : earlier.slice(0, verb);
  const afterOpening =
    subject[0]?.tag === 'ADP'
      ? subject.slice(subject.findIndex(({ text }) => text === ',') + 1 || subject.length)
      : subject;
  if (PERSONAL.has(pronoun)) {
    return afterOpening.some(({ tag }) => tag === 'PROPN') && (topic.pronoun !== 'it' || verb >= 0);
  }
  const isPlural = pronoun.startsWith('th');
  return (
    (verb >= 0 || !isVerb(next)) &&
    afterOpening.some((token) => isNoun(token) && (!isPlural || token.text.endsWith('s')))
  );
}

/** Whether "the …" at this place stands for something that the statement does not identify. */
function isDangling(tokens: readonly Token[], the: number, topic: Topic, title: string): boolean {
  let end = the + 1;
  while (
    /NOUN|PROPN|ADJ|NUM/.test(tokens[end]?.tag ?? '') ||
    tokens[end]?.text === '-' ||
    tokens[end - 1]?.text === '-'
  ) {
    if (++end > tokens.length) break;
  }
  const phrase = tokens.slice(the + 1, end);
  const head = phrase.findLast(({ tag }) => tag === 'NOUN')?.text;
  if (head === undefined || phrase.some(({ text }) => /^[\p{Lu}\d]|est$/u.test(text) || UNIQUE.has(text))) return false;
  const next = tokens[end];
  if (/^(?:of|that|which|who|where|"|“|called|named|known)$/.test(next?.text ?? '')) return false;
  if (holds(title.toLowerCase(), head) || topic.roots.has(rootOf(head)) || topic.nouns.has(head)) return false;
  if (tokens.slice(0, the).some(({ text }) => text.toLowerCase() === head)) return false;
  const isSubject = !hasFiniteVerb(tokens.slice(0, the)) || tokens[the - 1]?.text === ',';
  const isQualified =
    /^(?:in|for|at|on|between|from|to)$/.test(next?.text ?? '') &&
    tokens.slice(end + 1, end + 3).some(({ tag }) => tag === 'PROPN');
  return isSubject ? !isQualified : STAND_INS.has(head) && phrase.length === 1;
}
