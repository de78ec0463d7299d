import { EventEmitter } from 'node:events';
import type { Literal, Quad } from 'n3';
import { InputError } from '../../errors.js';
import { nameOf, placeOf, type Source } from '../../files/source.js';
import { streamText } from '../../files/text.js';
import { localName, wordsOf } from '../words.js';
import { IRI, type Sink } from './sink.js';

/** By local name, best first: SKOS, RDF Schema, FOAF and schema.org, Dublin Core. */
const LABEL =
  /(?:skos\/core#(prefLabel)|rdf-schema#(label)|(?:foaf\/0\.1|schema\.org)\/(name)|purl\.org\/dc\/.*\/(title))$/;
const LINK =
  /[/#](?:sameAs|seeAlso|isDefinedBy|imports|homepage|depiction|thumbnail|image|url|wasDerivedFrom|(?:isP|p)rimaryTopic(?:Of)?|wikiPage\w+)$/;
const NOTE = /[/#](?:comment|abstract|description|definition|altLabel|hiddenLabel|\w+Note|asWKT)$/;
const WEB_PAGE = /^https?:\/\/[^/]+\/?$|\?\w+=|\.(?:html?|php|pdf|jpe?g|png|svg|gif)$/i;

/** N-Triples, N-Quads, Turtle or TriG. */
export async function readRdf(source: Source, sink: Sink, language: string): Promise<void> {
  const { Parser } = await import('n3');
  const input = new EventEmitter();
  let failure: (Error & { context?: { line?: number } }) | undefined;
  new Parser().parse(input, (error, quad) => {
    if (error) failure ??= error;
    else if (quad) take(quad, sink, language);
  });
  for await (const chunk of streamText(source)) {
    input.emit('data', chunk);
    if (failure) break;
  }
  input.emit('end');
  if (!failure) return;
  const place = failure.context?.line ? placeOf(source, failure.context.line) : nameOf(source);
  const cause = failure.message.replace(/ on line \d+\.$/, '').slice(0, 200);
  throw new InputError(`${place}: this is not valid Turtle or N-Triples (${cause}).`);
}

function take({ subject, predicate, object }: Quad, sink: Sink, language: string): void {
  const [head, relation] = [`${IRI}${subject.value}`, `${IRI}${predicate.value}`];
  const label = LABEL.exec(predicate.value);
  if (subject.termType !== 'NamedNode' || !['NamedNode', 'Literal'].includes(object.termType)) {
    sink.skip('triples with a blank node');
  } else if (object.termType === 'Literal' && label) {
    const kind = label.findLastIndex((group) => group !== undefined);
    sink.label(head, object.value, label.length * languageRank(object, language) + kind);
  } else if (NOTE.test(predicate.value)) {
    sink.skip('comments, descriptions and other names');
  } else if (LINK.test(predicate.value) || isWebPage(object)) {
    sink.skip('links to web pages, images and other data sets');
  } else if (object.termType !== 'Literal') {
    sink.edge({ head, relation, tail: `${IRI}${object.value}` });
  } else if (languageRank(object, language) > UNTAGGED) {
    sink.skip(`values in other languages than "${language}" (see --language)`);
  } else {
    sink.edge({ head, relation, tail: object.value });
  }
}

const UNTAGGED = 2;

/** The language itself, a regional form of it, no language, English, and then any other. */
function languageRank(literal: Literal, language: string): number {
  const [tag, wanted] = [literal.language.toLowerCase(), language.toLowerCase()];
  const base = tag.split('-')[0];
  return [tag === wanted, base === wanted.split('-')[0], tag === '', base === 'en', true].indexOf(true);
}

function isWebPage({ termType, value }: Quad['object']): boolean {
  return termType === 'Literal' ? /^https?:\/\/\S+$/.test(value) : WEB_PAGE.test(value);
}

/** What an entity without a label is called. A bare code, such as Wikidata's Q42, is no name. */
export function entityNameOf(iri: string): string | undefined {
  const name = localName(iri).replace(/^Category:/, '');
  if (iri.includes('dbpedia.org/resource/')) return name.includes('__') ? undefined : name.replaceAll('_', ' ');
  if (/wikidata\.org\/|^urn:uuid:/.test(iri) || /^[A-Za-z]+[_:]\d{5,}$/.test(name)) return undefined;
  // YAGO's classes end in a WordNet number.
  const words = name.replace(/(?<=\p{L})\d{9}$/u, '');
  return words.includes('_') ? words.replaceAll('_', ' ') : words.replace(/(?<=\p{Ll}{2})(?=\p{Lu})/gu, ' ');
}

export function relationNameOf(iri: string): string {
  return wordsOf(localName(iri));
}
