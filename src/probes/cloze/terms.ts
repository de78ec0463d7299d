import { lazy, memoise } from './memo.js';
import type { Mention } from './mention.js';
import { isNoun, type Sentence } from './sentences.js';
import { classesOf, lookUp, senseNamed, sensesOf } from './wordnet.js';
import { wordSet } from './words.js';

/** Everyday classes, listed because WordNet puts another sense of many members first, or lets them overlap. */
export const LISTED_TERMS: Record<string, Set<string>> = {
  metal: wordSet(
    'aluminium chromium cobalt copper gold iron magnesium nickel platinum silver tin titanium tungsten zinc',
  ),
  gas: wordSet(
    'ammonia argon carbon_dioxide carbon_monoxide chlorine helium hydrogen methane neon nitrogen oxygen ozone',
  ),
  instrument: wordSet('accordion banjo cello clarinet flute guitar harp oboe piano saxophone trombone trumpet violin'),
  sport: wordSet('archery badminton baseball basketball boxing cricket football golf hockey rugby tennis volleyball'),
  crop: wordSet('barley cassava cocoa coffee cotton maize millet oats rice rye sorghum sugarcane tea tobacco wheat'),
  discipline: wordSet(`
    anthropology archaeology astronomy botany chemistry economics geology linguistics mathematics philosophy physics
    psychology sociology theology zoology`),
  organ: wordSet('bladder brain kidney liver lung pancreas spleen stomach thyroid uterus'),
  direction: wordSet('north south east west'),
};

/** WordNet's classes whose members rule each other out. The first that fits is taken. */
export const TERM_CLASSES = lazy(() =>
  Object.entries({
    element: 'chemical element',
    hormone: 'hormone',
    enzyme: 'enzyme',
    mineral: 'mineral',
    drug: 'medicament',
    disease: 'disease',
    organelle: 'organelle',
    bone: 'bone',
    particle: 'elementary particle',
    currency: 'monetary unit',
  }).map(([type, root]) => ({ type, roots: [senseNamed(root)] })),
);

/** The class of a word in lower case, if its every use is likely to be in that class. */
export const typeOfTerm = memoise((term: string): string | undefined => {
  const listed = Object.keys(LISTED_TERMS).find((type) => LISTED_TERMS[type]!.has(term));
  if (listed !== undefined || term.length < 5) return listed;
  const [sense, ...others] = sensesOf(term);
  if (!sense || others.length > 1 || sense.children.length > 8 || lookUp(term).senses[0] !== sense) return undefined;
  if (others.some(({ field }) => field !== sense.field)) return undefined;
  const classes = classesOf(sense.offset);
  return TERM_CLASSES().find(({ roots }) => classes.has(roots[0]!.offset))?.type;
});

export function findTerms({ text, tokens }: Sentence): Mention[] {
  return tokens.flatMap((token, at): Mention[] => {
    if (!isNoun(token) && !LISTED_TERMS.direction!.has(token.text)) return [];
    const isPair = isNoun(tokens[at - 1]) && typeOfTerm(`${tokens[at - 1]!.text} ${token.text}`) !== undefined;
    const first = isPair ? at - 1 : at;
    const { start } = tokens[first]!;
    const term = text.slice(start, token.end);
    // A modifier ("liquid oxygen", "lung cancer") fits the answer alone.
    const isModified = /NOUN|PROPN|ADJ/.test(tokens[first - 1]?.tag ?? '');
    const type = isModified || term !== term.toLowerCase() ? undefined : typeOfTerm(term);
    return type === undefined ? [] : [{ start, end: token.end, text: term, kind: 'term', type }];
  });
}
