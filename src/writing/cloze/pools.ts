import { CLOSED_TYPES, COUNTRIES } from '../../english/lexicon.js';
import { NAMED_CLASSES, typeOfSense } from '../../english/name-types.js';
import { namedTermsOf } from '../../english/named-terms.js';
import { LISTED_TERMS, TERM_CLASSES, typeOfTerm } from '../../english/terms.js';
import { lookUp, membersOf } from '../../english/wordnet.js';
import { groupBy } from '../../lists.js';
import { memoise } from '../../memo.js';
import { typeInCorpus } from './corpus-types.js';
import { documentsElsewhere, type Survey, type Usage } from './survey.js';

/** A name or term that can be an option. */
export interface Entry {
  text: string;
  type: string;
  /** In how many documents it was met, beside the one that it was taken from. */
  frequency: number;
  takesThe: boolean;
}

/** Where distractors come from. */
export interface Pools {
  /** The corpus's entries of a type, rarest first. */
  ofType(type: string): Entry[];
  ofDocument(document: string, type: string): Entry[];
  /** Entries from a gazetteer, for a corpus that has too few of its own. */
  reserve(type: string): Entry[];
}

export function buildPools(survey: Survey): Pools {
  const entries = [...survey.usages.values()].flatMap((usage) => entriesOf(usage, survey));
  const byType = groupBy(
    entries.sort((a, b) => a.frequency - b.frequency),
    ({ type }) => type,
  );
  const byDocument = memoise((type: string) => {
    const placed = (byType.get(type) ?? []).flatMap((entry) =>
      [...survey.usages.get(entry.text)!.documents].map((document) => ({ document, entry })),
    );
    return groupBy(placed, ({ document }) => document);
  });
  const namedTerms = memoise((type: string) =>
    namedTermsOf(type)
      .map((text) => ({
        text,
        type,
        frequency: Math.max(0, documentsElsewhere(survey, text, '') - 1),
        takesThe: false,
      }))
      .sort((a, b) => a.frequency - b.frequency),
  );
  return {
    ofType: (type) => byType.get(type) ?? namedTerms(type),
    ofDocument: (document, type) =>
      byDocument(type)
        .get(document)
        ?.map(({ entry }) => entry) ?? [],
    reserve: memoise((type: string) =>
      listedMembers(type)
        .filter((text) => !survey.usages.has(text))
        .map((text) => ({ text, type, frequency: 0, takesThe: TAKES_THE.test(`${type}/${text}`) })),
    ),
  };
}

const TAKES_THE = /^(?:river|sea|range)\/|^country\/.*(?:United|Republic|Union|lands|ines)/;

function entriesOf(usage: Usage, survey: Survey): Entry[] {
  const { text, documents, definite, mentions } = usage;
  const types = [...usage.types].filter(([, count]) => count >= mentions / 20).map(([type]) => type);
  const learned = types.length === 0 ? typeInCorpus(survey, text) : undefined;
  return (learned ? [learned] : types).map((type) => ({
    text,
    type,
    frequency: documentsElsewhere(survey, text, [...documents][0]!),
    takesThe: definite > mentions / 2,
  }));
}

function listedMembers(type: string): string[] {
  const listed = type === 'country' ? COUNTRIES() : (CLOSED_TYPES[type] ?? LISTED_TERMS[type]);
  if (listed) return [...listed].filter((text) => type !== 'country' || lookUp(text).senses.length > 0);
  const roots = [...NAMED_CLASSES(), ...TERM_CLASSES()].find((named) => named.type === type)?.roots ?? [];
  const members = roots.flatMap(membersOf).flatMap((sense) => {
    const lemma = sense.lemmas[0]!;
    const found = sense.isInstance ? typeOfSense(sense, lemma) : typeOfTerm(lemma);
    return found === type && lookUp(lemma).senses.length === 1 ? lemma : [];
  });
  return [...new Set(members)];
}
