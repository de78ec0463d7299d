import { decodeHTML } from 'entities';
import { InputError } from '../../../errors.js';
import { LIMITS } from '../../../files/limits.js';
import { placeOf, type Source } from '../../../files/source.js';
import { readLines, tooLong } from '../../../files/text.js';
import type { Outline } from '../outline.js';
import { parsePlainText } from '../plain-text.js';

/** The articles that WikiExtractor writes between `<doc …>` and `</doc>`. Its JSON output is read as any JSON Lines. */
export async function* readExtractorOutput(source: Source): AsyncGenerator<Outline> {
  let article: { line: number; tag: string; text: string } | undefined;
  for await (const { line, text } of readLines(source)) {
    if (!article) {
      if (text.trim().startsWith('<doc ')) article = { line, tag: text, text: '' };
    } else if (text.trim() === '</doc>') {
      const id = / id="([^"]+)"/.exec(article.tag)?.[1];
      const title = decodeHTML(/ title="(.*)"\s*>/.exec(article.tag)?.[1] ?? '');
      const prose = decodeHTML(article.text).replace(/<\/?(a|templatestyles)\b[^<>]*>/g, '');
      yield { id: id ?? title, title, blocks: parsePlainText(prose, { verbatim: true }) };
      article = undefined;
    } else {
      article.text += `${text}\n`;
      if (article.text.length > LIMITS.line) throw tooLong(source, article.line);
    }
  }
  if (article) throw new InputError(`${placeOf(source, article.line)}: this <doc> is never closed.`);
}
