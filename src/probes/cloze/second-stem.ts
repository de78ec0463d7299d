import type { Passage } from '../../corpus/document.js';
import type { Article, Line } from './article.js';
import { type Fact, factsOf, type Surroundings, shows } from './facts.js';
import { hasFiniteVerb } from './sentences.js';
import { whyDependent } from './stand-alone.js';
import { holds, rootsOf, wordCount } from './words.js';

export interface Stem {
  before: string;
  after: string;
}

const MAX_CONTEXT_WORDS = 40;
const MAX_TRIED = 12;

/** Another sentence that states the same fact, or else the same statement after a sentence from its surroundings. */
export function secondStem(
  fact: Fact,
  line: Line,
  passage: Passage,
  article: Article,
  surroundings: Surroundings,
): Stem | undefined {
  return restatement(fact, line, article, surroundings) ?? inContext(fact, line, passage, article, surroundings);
}

function restatement(
  { blank, statement }: Fact,
  own: Line,
  article: Article,
  surroundings: Surroundings,
): Stem | undefined {
  const telling = ({ before, after }: Stem): string[] =>
    [...rootsOf(before + after)].filter((root) => !article.topic.roots.has(root));
  const roots = new Set(telling(statement));
  const isSameFact = (other: Stem): boolean => {
    const others = telling(other);
    const shared = others.filter((root) => roots.has(root)).length;
    return shared >= Math.max(2, 0.5 * Math.max(roots.size, others.length)) && other.before !== statement.before;
  };
  return article.passages
    .filter(({ text }) => holds(text, blank.text))
    .slice(0, MAX_TRIED)
    .flatMap(article.linesOf)
    .filter(
      (line) =>
        line.text !== own.text &&
        holds(line.text, blank.text) &&
        [...rootsOf(line.text)].filter((root) => roots.has(root)).length >= 2,
    )
    .flatMap((line) => factsOf(line.parse(), surroundings))
    .filter((other) => typeof other !== 'string')
    .find((other) => other.blank.text === blank.text && other.blank.type === blank.type && isSameFact(other.statement))
    ?.statement;
}

function inContext(
  { blank, statement }: Fact,
  own: Line,
  passage: Passage,
  article: Article,
  { topic, title }: Surroundings,
): Stem | undefined {
  const isUsable = (line: Line): boolean => {
    if (line.text === own.text || !/^\p{Lu}[^"“”{}<>|_]*\.$/u.test(line.text) || shows(line.text, blank.text))
      return false;
    if (wordCount(line.text) < 5 || wordCount(line.text) > MAX_CONTEXT_WORDS) return false;
    const { tokens } = line.parse();
    return hasFiniteVerb(tokens) && whyDependent(line.text, tokens, topic, title) === undefined;
  };
  const lines = article.linesOf(passage);
  const at = lines.findIndex(({ text }) => text === own.text);
  let context = [...lines.slice(0, at).reverse(), ...lines.slice(at + 1)].slice(0, MAX_TRIED).find(isUsable);
  for (const other of article.passages.slice(0, MAX_TRIED))
    context ??= article.linesOf(other).slice(0, 3).find(isUsable);
  return context && { before: `${context.text} ${statement.before}`, after: statement.after };
}
