// Looks for a fact's sentence in other documents, with another value in the answer's place.
import type { Conflict, ConflictPlace } from '../../asking/conflicts.js';
import type { Passage } from '../../corpus/document.js';
import { mentions, normalise } from '../../english/naming.js';
import type { Answer } from '../../record/answer.js';
import { documentOf, quotationsIn } from '../../record/fact.js';
import { typeOf } from '../../record/question-type.js';
import { sentencesAround } from '../../suite/sentences.js';
import { type Disagreement, disagreementOf, type Statement, statementOf } from './disagreement.js';
import { replyOf } from './from-sources.js';
import type { Pages } from './pages.js';
import { StatementIndex } from './statement-index.js';
import { areOnOneSubject } from './subjects.js';

/** One sentence of an asked fact's evidence. */
interface Claim extends Statement {
  asked: readonly Answer[];
  passage: Passage;
  rivals: Rival[];
}

interface Rival extends Disagreement {
  passage: Passage;
  sentence: string;
}

/** By the fact's id. `probes` holds each probe's askings, and `cited` the documents that were among the sources. */
export async function findConflicts(
  probes: readonly Answer[][],
  { pages, cited, signal }: { pages: Pages; cited: Iterable<string>; signal?: AbortSignal },
): Promise<Map<string, Conflict>> {
  const claims = probes.flatMap((asked) => claimsOf(asked, pages));
  const index = new StatementIndex(claims, ({ asked }) => asked[0]!.probe.fact.answer);
  const touched = [...claims.map(({ passage }) => passage.document), ...cited];
  for await (const { passages } of pages.read(touched, signal)) {
    for (const passage of passages) {
      for (const [sentence, claim] of index.pairs(passage.text)) {
        const disagreement = disagreementOf(claim, sentence);
        if (disagreement) claim.rivals.push({ ...disagreement, passage, sentence });
      }
    }
  }
  const conflicts = new Map<string, Conflict>();
  for (const claim of claims) {
    const rival = conflictingRival(claim, pages);
    if (!rival) continue;
    const [own, other] = [placeOf(claim, rival.own), placeOf(rival, rival.other)];
    conflicts.set(claim.asked[0]!.probe.fact.id, { question: claim.question, places: [own, other] });
  }
  // The other side's fact is disputed too, though the subject may have answered it as its page does.
  for (const { question, places } of [...conflicts.values()]) {
    const [own, other] = places;
    for (const { asked, passage, sentence } of claims) {
      const { id, answer } = asked[0]!.probe.fact;
      const isOther =
        passage.document === other.source && sentence === other.evidence && mentions(answer, other.answer);
      if (isOther && !conflicts.has(id)) conflicts.set(id, { question, places: [other, own] });
    }
  }
  return conflicts;
}

function claimsOf(asked: readonly Answer[], pages: Pages): Claim[] {
  const { fact } = asked[0]!.probe;
  const document = documentOf(fact)!;
  if (fact.evidence === '' || typeOf(fact) === 'unanswerable' || !pages.has(document)) return [];
  return quotationsIn(fact).flatMap((quotation) => {
    const passage = pages.corpus.document(document).passages.find(({ text }) => text.includes(quotation));
    if (!passage) return [];
    const { sentences } = sentencesAround(passage.text, quotation)!;
    return sentences.map((sentence) => ({ ...statementOf(sentence, asked[0]!), asked, passage, rivals: [] }));
  });
}

function conflictingRival(claim: Claim, pages: Pages): Rival | undefined {
  const { asked, passage, sentence, question, rivals } = claim;
  const isElsewhere = (rival: Rival): boolean => rival.passage.document !== passage.document;
  // A sentence that has several other values, or two on one page, is a form that each of many things fills in.
  const exact = rivals.filter(({ isExact }) => isExact);
  const isForm = new Set(exact.map(({ other }) => normalise(other))).size > 1 || !exact.every(isElsewhere);
  return rivals.filter(isElsewhere).find((rival) => {
    const isGiven = asked.some((answer) => mentions(replyOf(answer), rival.other));
    const theirs = pages.corpus.document(rival.passage.document).passages;
    if (theirs.some(({ text }) => text.includes(sentence))) return false;
    return areOnOneSubject(passage, rival.passage, { ...rival, sentence, question, isGiven, isForm, pages });
  });
}

function placeOf({ passage, sentence }: Claim | Rival, answer: string): ConflictPlace {
  return { source: passage.document, answer, evidence: sentence, line: passage.place?.line };
}
