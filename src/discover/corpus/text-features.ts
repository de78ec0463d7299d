import { bareQuestion } from '../../asking/formats/open.js';
import type { Passage } from '../../corpus/document.js';
import { splitSentences } from '../../english/sentences.js';
import { bestFirst } from '../../lists.js';
import { memoise } from '../../memo.js';
import { stemCounts } from '../../models/lexical.js';
import { quotationsIn } from '../../record/fact.js';
import type { Probe } from '../../record/probe.js';
import { typeOf } from '../../record/question-type.js';
import { BLANK } from '../../record/wording.js';
import { mean } from '../../stats/sums.js';
import { type Bag, bagOf, distinctStems, type WordIndex } from './word-index.js';

export type Features = Record<string, number>;

/** So many of the best matches of a question compete with its passage, and the sentences of so many with its evidence. */
const RIVALS = { passages: 8, read: 3 };
/** A text gives an answer when it has this share of the answer's words, by their rarity. */
const GIVES = 0.75;
/** A lead of a quarter of the question's weight is as good as certain. */
const DECISIVE = 0.25;
/** A passage's twin is the other one that best matches so many of its rarest words. */
const TELLING_WORDS = 8;
const REMEMBERED = 5000;

/**
 * What any probe's text says of how hard it is, whoever wrote it. Each feature is about 0 for a usual probe and of the
 * order of 1. Which of them matter to a subject, and in which direction, is left for the search to learn.
 */
export class TextFeatures {
  private readonly bagOf = memoise(bagOf, REMEMBERED);
  private readonly sentencesOf = memoise((text: string): Bag[] => splitSentences(text).map(stemCounts), REMEMBERED);

  constructor(private readonly words: WordIndex) {}

  /** Known before any question is written. */
  ofPassage(passage: Passage): Features {
    const { words } = this;
    const { key, text, titlePath, position, structure = {} } = passage;
    const bag = this.bagOf(passage);
    const telling = bestFirst([...bag.keys()], (stem) => words.rarity(stem)).slice(0, TELLING_WORDS);
    const rival = words.search(telling, 2).find((match) => match.passage.key !== key);
    const length = text.split(/\s+/).length;
    const lines = text.split('\n').length;
    const perTenWords = (pattern: RegExp): number => Math.min(1, (10 * (text.match(pattern)?.length ?? 0)) / length);
    return {
      'passage length': Math.log(length / 50),
      'passage lines': Math.log(lines) / 2,
      'passage position': Math.log((1 + position) / 8) / 2,
      'passage depth': (titlePath.length - 2) / 2,
      'passage rarity': 8 * (mean([...bag.keys()].map((stem) => words.rarity(stem))) - 0.45),
      'passage has a twin': 3 * (Math.min(1, (rival?.score ?? 0) / (words.score(telling, bag) || 1)) - 0.5),
      'title rarity': 5 * (this.rarityOf(titlePath[0] ?? '') - 0.45),
      'passage numbers': perTenWords(/\d+/g),
      'passage acronyms': perTenWords(/\b\p{Lu}{2,}\b/gu),
      ...Object.fromEntries(
        Object.entries(structure).map(([part, own]) => [`passage has ${part}`, Number(Boolean(own))]),
      ),
    };
  }

  /** The question's form, and its answer's. */
  ofQuestion({ fact, wordings: [wording] }: Probe): Features {
    const question = bareQuestion(wording, fact);
    return {
      [`question type ${typeOf(fact)}`]: 1,
      'question has a blank': Number(question.includes(BLANK)),
      'question weight': 2 * Math.log((0.1 + this.words.weigh(distinctStems(question))) / 3),
      'answer length': Math.log((1 + distinctStems(fact.answer).length) / 3),
      'answer rarity': 4 * (this.rarityOf(fact.answer) - 0.45),
      'answer has a number': Number(/\d/.test(fact.answer)),
      'evidence sentences': Math.log(quotationsIn(fact).flatMap(splitSentences).length || 1),
    };
  }

  /** How well the question's words single out the passage among the corpus, and the evidence among what they find. */
  ofRivalry({ fact, wordings: [wording] }: Probe, passage: Passage): Features {
    const { words } = this;
    const asked = distinctStems(bareQuestion(wording, fact));
    const evidence = stemCounts(fact.evidence);
    const news = distinctStems(fact.answer).filter((stem) => !asked.includes(stem));
    const wanted = typeOf(fact) === 'yes-no' || news.length === 0 ? [...evidence.keys()] : news;
    const shareIn = (bag: Bag, stems: readonly string[]): number =>
      words.weigh(stems.filter((stem) => bag.has(stem))) / (words.weigh(stems) || 1);
    const gives = (bag: Bag): boolean => shareIn(bag, wanted) >= GIVES;

    const own = { passage, score: words.score(asked, this.bagOf(passage)) };
    const others = words.search(asked, RIVALS.passages).filter((match) => match.passage.key !== passage.key);
    const rivals = others.filter((match) => !gives(this.bagOf(match.passage)));
    const best = Math.max(own.score, others.find((match) => !rivals.includes(match))?.score ?? 0);
    const sentences = [own, ...others.slice(0, RIVALS.read)].flatMap((match) =>
      this.sentencesOf(match.passage.text).map((bag) => ({ fit: shareIn(bag, asked), isRight: gives(bag) })),
    );
    const fitOf = (right: boolean): number =>
      sentences.reduce((most, { fit, isRight }) => (isRight === right ? Math.max(most, fit) : most), 0);
    const lead = (margin: number): number => Math.tanh(margin / DECISIVE) - 0.5;
    return {
      'passage match': 3 * (own.score - 0.9),
      'lead over rival passages': 3 * lead(best - (rivals[0]?.score ?? 0)),
      'rival passages ahead': 2 * Math.log1p(rivals.filter(({ score }) => score >= best).length),
      'evidence match': 2 * (shareIn(evidence, asked) - 0.6),
      'lead over rival sentences': 1.5 * lead(fitOf(true) - fitOf(false)),
    };
  }

  private rarityOf(text: string): number {
    return mean(distinctStems(text).map((stem) => this.words.rarity(stem)));
  }
}
