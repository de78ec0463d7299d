import { InputError } from '../../errors.js';
import { findField, findKey, findText } from '../../files/fields.js';
import { type FileRecord, readRecords } from '../../files/records.js';
import type { Source } from '../../files/source.js';
import type { Outline } from './outline.js';
import { parsePlainText } from './plain-text.js';
import type { ReadOptions } from './read-file.js';

const TEXT_NAMES = ['text', 'content', 'body', 'abstract'];
const TITLE_NAMES = ['title', 'name'];
const ID_NAMES = ['id', '_id'];

export async function* readRowDocuments(source: Source, options: ReadOptions): AsyncGenerator<Outline> {
  let count = 0;
  for await (const record of readRecords(source, { expected: TEXT_NAMES })) {
    const { fields } = record;
    yield {
      id:
        findText(fields, options.idField ? [options.idField] : ID_NAMES) ?? record.key ?? `${options.name}#${++count}`,
      title: findText(fields, options.titleField ? [options.titleField] : TITLE_NAMES),
      blocks: parsePlainText(textIn(record, options.textField ? [options.textField] : TEXT_NAMES), { verbatim: true }),
    };
  }
}

function textIn({ fields, place }: FileRecord, names: string[]): string {
  if (!findKey(Object.keys(fields), names)) throw new InputError(`${place}: no text field. Name it with --text-field.`);
  return String(findField(fields, names) ?? '');
}
