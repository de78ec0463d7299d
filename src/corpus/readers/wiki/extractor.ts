import { decodeHTML } from 'entities';
import { InputError } from '../../../errors.js';
import { LIMITS } from '../../../files/limits.js';
import { placeOf, type Source } from '../../../files/source.js';
import { readLines, tooLong } from '../../../files/text.js';
import { type Block, HOLE, type Outline } from '../outline.js';
import { parsePlainText } from '../plain-text.js';
import { tidyResidue } from './residue.js';

/** The articles that WikiExtractor writes between `<doc …>` and `</doc>`. Its JSON output is read as rows. */
export async function* readExtractorOutput(source: Source): AsyncGenerator<Outline> {
  let article: { line: number; tag: string; text: string } | undefined;
  for await (const { line, text } of readLines(source)) {
    if (!article) {
      if (text.trim().startsWith('<doc ')) article = { line, tag: text, text: '' };
    } else if (text.trim() === '</doc>') {
      const id = / id="([^"]+)"/.exec(article.tag)?.[1];
      const title = decodeHTML(/ title="(.*)"\s*>/.exec(article.tag)?.[1] ?? '');
      yield { id: id ?? title, title, blocks: parseExtracted(article.text, title) };
      article = undefined;
    } else {
      article.text += `${text}\n`;
      if (article.text.length > LIMITS.line) throw tooLong(source, article.line);
    }
  }
  if (article) throw new InputError(`${placeOf(source, article.line)}: this <doc> is never closed.`);
}

/** WikiExtractor's text, without its stand-ins for formulas and code, or the title that it repeats. */
export function parseExtracted(text: string, title: string): Block[] {
  const cleaned = decodeHTML(text)
    .replace(/<\/?(a|br|templatestyles|nowiki|onlyinclude)\b[^<>]*>|\[\[|\]\]|__[A-Z]+__/g, '')
    .replace(/\b(formula|codice)_\d+/g, HOLE)
    .replace(/ {2,}/g, ' ');
  const lines = tidyResidue(cleaned).trim().split('\n');
  // From version 3 a heading is a line of a few words and a stop, right above its text.
  const isHeading = (line: string, index: number): boolean =>
    /^\p{Lu}[^\s.]*( [^\s.]+){0,3}\.$/u.test(line) && Boolean(lines[index + 1]);
  const marked = lines.map((line, index) => (index > 1 && isHeading(line, index) ? `==${line.slice(0, -1)}==` : line));
  return parsePlainText(marked.slice(Number(lines[0] === title)).join('\n'), { verbatim: false });
}
