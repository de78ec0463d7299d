import type { Passage } from '../../corpus/document.js';
import type { DocumentIndex } from '../../corpus/document-index.js';
import { unit } from '../../corpus/vectors.js';
import { memoise } from '../../memo.js';
import { documentOf, passageOf, quotationsIn } from '../../record/fact.js';
import { isDoubtful } from '../../record/grade.js';
import type { Probe } from '../../record/probe.js';
import type { Pages } from '../causes/pages.js';
import { SourceReader } from '../causes/source-reader.js';
import { ErrorModel, type Point } from '../error-model.js';
import type { Observation } from '../strategy.js';
import { Places } from './places.js';
import { type Features, TextFeatures } from './text-features.js';
import { distinctStems, type WordIndex } from './word-index.js';

/** A corpus as the guided search reads it. */
export interface Reading {
  /** Of the searched corpus, which for a suite is its quotations. */
  index: DocumentIndex;
  /** The documents themselves, where they were named, and their words. */
  pages: Pages;
  words: WordIndex;
  /** The folders on a document's path, outermost first. */
  foldersOf(document: string): string[];
  /** Whether the subject is a whole system, which may look its answers up. */
  isSystem: boolean;
}

/** A source that is only a text is taken for the document of a passage that matches it this well. */
const SAME_TEXT = 0.6;
/** What a cause is taken to add to the error, for each unit of its feature, until answers show otherwise. */
const PRESUMED: Features = { 'outdated page': 0.08, 'document never cited': 0.03, 'folder never cited': 0.05 };
/** A forecast has shown its worth when it follows the errors by this many standard deviations. */
const SKILL = { deviations: 2, leastAnswers: 20 };
const REMEMBERED_VECTORS = 50_000;

/** A linear model of the error, in an item's own features and in those of its document. */
class Regression<Item extends object> {
  private readonly model = new ErrorModel();
  private readonly own = new WeakMap<Item, { features: Features; point: Point; hasNumber: boolean }>();
  /** A document's part is worked out once a step for all its items: for those without a number, and for those with one. */
  private readonly parts = [new Map<string, number>(), new Map<string, number>()] as const;

  constructor(
    private readonly describe: (item: Item) => { features: Features; hasNumber: boolean },
    private readonly places: Places,
    private readonly vectorOf: (document: string) => Float32Array,
  ) {}

  observe(item: Item, document: string, error: number): void {
    const place = this.places.featuresOf(document, this.ownOf(item).hasNumber);
    this.model.observe(this.wholePoint(item, document), error - presumed(place));
    for (const parts of this.parts) parts.clear();
  }

  /** From the item's own features alone. */
  predictOwn(item: Item): number {
    return this.model.predict(this.ownOf(item).point);
  }

  /** Good for ranking only, since both parts hold the intercept. */
  predict(item: Item, document: string): number {
    const { hasNumber } = this.ownOf(item);
    const parts = this.parts[hasNumber && this.places.isOutdated(document) ? 1 : 0];
    if (!parts.has(document)) {
      const features = this.places.featuresOf(document, hasNumber);
      const point = this.model.point({ features, vector: this.vectorOf(document) });
      parts.set(document, this.model.predict(point) + presumed(features));
    }
    return this.predictOwn(item) + parts.get(document)!;
  }

  uncertainty(item: Item, document: string): number {
    return this.model.uncertainty(this.wholePoint(item, document));
  }

  private wholePoint(item: Item, document: string): Point {
    const { features, hasNumber } = this.ownOf(item);
    return this.model.point({
      features: { ...features, ...this.places.featuresOf(document, hasNumber) },
      vector: this.vectorOf(document),
    });
  }

  private ownOf(item: Item): { features: Features; point: Point; hasNumber: boolean } {
    if (!this.own.has(item)) {
      const description = this.describe(item);
      this.own.set(item, { ...description, point: this.model.point({ features: description.features }) });
    }
    return this.own.get(item)!;
  }
}

/**
 * The expected error on a corpus's probes, and on its passages before they have any. It regresses on their features, on
 * their document's embedding, which finds broad topics, and on what the answers so far say of the document, its
 * neighbours and its folders.
 */
export class Forecast {
  readonly places: Places;
  private readonly probes: Regression<Probe>;
  private readonly passages: Regression<Passage>;
  private readonly text: TextFeatures;
  private readonly sources: SourceReader;
  private readonly seen = { count: 0, total: 0, products: 0, squares: 0 };

  constructor(private readonly reading: Reading) {
    const { index, pages, words, foldersOf } = reading;
    const vectorOf = memoise((document: string) => unit(index.documentVector(document)), REMEMBERED_VECTORS);
    this.places = new Places(index, words, foldersOf);
    this.text = new TextFeatures(words);
    this.probes = new Regression(
      (probe) => ({ features: this.featuresOf(probe), hasNumber: /\d/.test(probe.fact.answer) }),
      this.places,
      vectorOf,
    );
    this.passages = new Regression(
      (passage) => ({ features: this.text.ofPassage(passage), hasNumber: /\d/.test(passage.text) }),
      this.places,
      vectorOf,
    );
    this.sources = new SourceReader(pages, (text) => {
      const [best] = words.search(distinctStems(text), 1);
      return best && best.score >= SAME_TEXT ? best.passage.document : undefined;
    });
  }

  /** Whether the probes' own features have foretold the errors beyond chance, each before its answer was seen. */
  get hasSkill(): boolean {
    const { count, products, squares } = this.seen;
    return count >= SKILL.leastAnswers && products > SKILL.deviations * Math.sqrt(squares);
  }

  observe({ probe, answer, ...observed }: Observation): void {
    const { seen, reading } = this;
    const document = documentOf(probe.fact)!;
    // A doubtful miss never becomes a gap, and a search that sought them would seek the grader's faults.
    const error = answer?.format === 'open' && isDoubtful(answer) ? 0 : observed.error;
    const foretold = this.probes.predictOwn(probe);
    const usual = seen.total / (seen.count || 1);
    const product = seen.count > 0 ? (foretold - usual) * (error - usual) : 0;
    seen.products += product;
    seen.squares += product ** 2;
    seen.total += error;
    seen.count++;

    this.probes.observe(probe, document, error);
    const passage = reading.index.corpus.passage(passageOf(probe.fact)!);
    if (passage) this.passages.observe(passage, document, error);
    const { cited, cause = observed.cause } = answer ? this.sources.read(answer) : { cited: new Set<string>() };
    this.places.observe(document, { excess: error - seen.total / seen.count, cause, cited });
  }

  ofProbe(probe: Probe): number {
    return this.probes.predict(probe, documentOf(probe.fact)!);
  }

  ofPassage(passage: Passage): number {
    return this.passages.predict(passage, passage.document);
  }

  doubtOf(probe: Probe): number {
    return this.probes.uncertainty(probe, documentOf(probe.fact)!);
  }

  /** A writer's hints are at what a model knows by heart. Other probes, and a system's, are judged by their text. */
  private featuresOf(probe: Probe): Features {
    const { isSystem } = this.reading;
    const { fact, features, wordings } = probe;
    const hints = isSystem ? {} : withKindCorrections(features ?? {}, fact.kind);
    const named = { ...hints, [`is ${fact.kind}`]: 2 };
    if (!isSystem && features && wordings[0].options) return named;
    const passage = this.passageOf(probe);
    return {
      ...named,
      ...this.text.ofQuestion(probe),
      ...(passage && { ...this.text.ofPassage(passage), ...this.text.ofRivalry(probe, passage) }),
    };
  }

  /** A suite's passage is only a quotation, so the documents' own is looked for. */
  private passageOf({ fact }: Probe): Passage | undefined {
    const { index, pages } = this.reading;
    const [document, [quotation = '']] = [documentOf(fact)!, quotationsIn(fact)];
    const whole = pages.corpus !== index.corpus && pages.has(document) ? pages.corpus.passagesOf(document) : [];
    return whole.find(({ text }) => text.includes(quotation)) ?? index.corpus.passage(passageOf(fact)!);
  }
}

/** Each of a writer's features has a weight for all probes, and a smaller correction for each kind. */
function withKindCorrections(features: Features, kind: string): Features {
  const named = { ...features };
  for (const [name, value] of Object.entries(features)) {
    if (!name.includes(':')) named[`${name} of a ${kind}`] = value / 2;
  }
  return named;
}

function presumed(features: Features): number {
  let total = 0;
  for (const name in PRESUMED) total += PRESUMED[name]! * (features[name] ?? 0);
  return total;
}
