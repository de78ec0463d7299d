import { InputError } from '../errors.js';
import { tooLarge } from './bytes.js';
import { LIMITS } from './limits.js';
import { placeOf, type Source } from './source.js';
import { type Line, tooLong } from './text.js';

/**
 * Splits streamed JSON and notes the line that each piece starts on. At level 0 the pieces are the objects that stand
 * side by side in the text; at level 1, the items of an array or the `"key": value` members of an object. This only
 * follows brackets, quotes and comments: the pieces are parsed, and so checked, by the caller.
 */
export async function* splitItems(
  source: Source,
  chunks: AsyncIterable<string> | Iterable<string>,
  { level, line = 1 }: { level: 0 | 1; line?: number },
): AsyncGenerator<Line> {
  let depth = 0;
  let previous = '';
  let within: 'string' | 'comment' | 'line comment' | undefined;
  let item: Line | undefined;
  for await (const chunk of chunks) {
    let start = 0;
    for (let index = 0; index < chunk.length; index++) {
      let character = chunk[index]!;
      if (character === '\n') line++;
      if (within) {
        const isEscaped = within === 'string' && previous === '\\';
        const isEnd =
          within === 'comment'
            ? previous + character === '*/'
            : character === '\n' || (within === 'string' && character === '"');
        if (isEnd && !isEscaped) within = undefined;
        if (isEnd || isEscaped) character = '';
      } else if (previous === '/' && '/*'.includes(character)) {
        within = character === '/' ? 'line comment' : 'comment';
        character = '';
      } else if (character > ' ' && character !== '/') {
        if (depth === 0 && !'[{,'.includes(character)) {
          throw new InputError(`${placeOf(source, line)}: this is not valid JSON (text outside its brackets).`);
        }
        const isBetween = depth === level && ',]}'.includes(character);
        if (depth === level && !isBetween && !item) [item, start] = [{ line, text: '' }, index];
        if (character === '"') within = 'string';
        else if ('[{'.includes(character)) depth++;
        else if (']}'.includes(character)) depth--;
        if (item && (isBetween || depth === 0)) {
          yield { line: item.line, text: item.text + chunk.slice(start, isBetween ? index : index + 1) };
          item = undefined;
        }
      }
      previous = character;
    }
    if (!item) continue;
    item.text += chunk.slice(start);
    if (level === 0 && item.text.length > LIMITS.wholeFile) throw tooLarge(source);
    if (level === 1 && item.text.length > LIMITS.line) throw tooLong(source, item.line);
  }
  if (item) yield item;
  if (depth > 0) throw new InputError(`${placeOf(source, line)}: the JSON ends before its closing bracket.`);
}
