import { typeInCorpus } from './corpus-types.js';
import { cutAround, type Statement } from './cut.js';
import type { Mention } from './mention.js';
import { cueOf, typeOfName } from './name-types.js';
import { findNames, opensSentence } from './names.js';
import { findNumbers } from './numbers.js';
import { whyAmbiguous } from './one-answer.js';
import type { Sentence } from './sentences.js';
import { whyDependent } from './stand-alone.js';
import type { Survey } from './survey.js';
import { findTerms } from './terms.js';
import type { Topic } from './topic.js';
import { formOf } from './word-distractors.js';
import { contentWords, holds, rootOf, rootsOf } from './words.js';

/** A statement that stands alone, and the one thing that fills its blank. */
export interface Fact {
  blank: Mention;
  statement: Statement;
  sentence: Sentence;
}

export interface Surroundings {
  survey: Survey;
  topic: Topic;
  /** The title path, as it is shown. */
  title: string;
}

/** For each thing that could be blanked in a sentence, its fact or the reason why it has none. */
export function factsOf(sentence: Sentence, surroundings: Surroundings): (Fact | string)[] {
  const names = findNames(sentence.text)
    .filter((name) => !opensSentence(name))
    .map((name): Mention | string => {
      const cue = cueOf(name);
      const type =
        typeOfName(name) ?? typeInCorpus(surroundings.survey, name.text) ?? (cue === 'tool' ? undefined : cue);
      if (type === undefined) return 'the type of the name is unknown';
      return {
        start: name.start,
        end: name.end,
        text: name.text,
        type,
        kind: /month|weekday/.test(type) ? 'date' : 'name',
      };
    });
  return [...names, ...findNumbers(sentence), ...findTerms(sentence)].map((blank) =>
    typeof blank === 'string' ? blank : factAt(sentence, blank, surroundings),
  );
}

function factAt(sentence: Sentence, blank: Mention, { topic, title }: Surroundings): Fact | string {
  if (shows(title, blank.text) || !sentence.quotation.includes(blank.text)) return 'the answer shows in the title';
  const statement = cutAround(sentence, blank);
  if (typeof statement === 'string') return statement;
  const stem = `${statement.before}…${statement.after}`;
  if (shows(stem, blank.text)) return 'the answer shows in the stem';
  return (
    whyAmbiguous(sentence, blank, statement) ??
    whyDependent(stem, statement.tokens, topic, title) ??
    whyVague(stem, statement, topic) ?? { blank, statement, sentence }
  );
}

/** Whether a text gives an option away: it holds the option, or one of the words that set it apart. */
export function shows(text: string, option: string): boolean {
  if (text.toLowerCase().includes(option.toLowerCase()) && (option.length > 3 || holds(text, option))) return true;
  if (/^\d/.test(option)) return false;
  const roots = rootsOf(text);
  return formOf(option).roots.some((root) => roots.has(root));
}

function whyVague(stem: string, { tokens }: Statement, topic: Topic): string | undefined {
  const words = contentWords(stem);
  const own = words.filter((word) => !topic.roots.has(rootOf(word)));
  const isAnchored =
    own.length < words.length || tokens.some(({ tag, text }) => tag === 'PROPN' && stem.includes(text));
  return (isAnchored ? own.length >= 1 : own.length >= 5) ? undefined : 'the statement says too little';
}
