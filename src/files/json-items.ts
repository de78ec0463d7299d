import { InputError } from '../errors.js';
import { LIMITS } from './limits.js';
import { placeOf, type Source } from './source.js';
import { type Line, tooLong } from './text.js';

/**
 * The text of each item of a streamed JSON array, or of each `"key": value` of an object, with the line that it starts on.
 * This only follows brackets and quotes: the items are parsed, and so checked, by the caller.
 */
export async function* splitItems(source: Source, chunks: AsyncIterable<string> | string[]): AsyncGenerator<Line> {
  let [depth, line, isQuoted, isEscaped] = [0, 1, false, false];
  let item: Line | undefined;
  for await (const chunk of chunks) {
    let start = 0;
    for (let index = 0; index < chunk.length; index++) {
      const character = chunk[index]!;
      if (character === '\n') line++;
      if (isQuoted) {
        isQuoted = isEscaped || (character !== '"' && character !== '\n');
        isEscaped = !isEscaped && character === '\\';
      } else if (depth === 1 && ',]}'.includes(character)) {
        if (item) yield { line: item.line, text: item.text + chunk.slice(start, index) };
        item = undefined;
        if (character !== ',') depth = 0;
      } else if (character > ' ') {
        if (depth === 0 && !'[{'.includes(character)) {
          throw new InputError(`${placeOf(source, line)}: this is not valid JSON (text after its end).`);
        }
        if (depth === 1 && !item) [item, start] = [{ line, text: '' }, index];
        if (character === '"') isQuoted = true;
        else if ('[{'.includes(character)) depth++;
        else if (']}'.includes(character)) depth--;
      }
    }
    if (item) item.text += chunk.slice(start);
    if (item && item.text.length > LIMITS.line) throw tooLong(source, item.line);
  }
  if (item) yield item;
  if (depth > 0) throw new InputError(`${placeOf(source, line)}: the JSON ends before its closing bracket.`);
}
