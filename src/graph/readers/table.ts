import { basename } from 'node:path';
import { InputError } from '../../errors.js';
import { type Fields, findKey, findText } from '../../files/fields.js';
import { isObject } from '../../files/json.js';
import { readRecords } from '../../files/records.js';
import { nameOf, type Source } from '../../files/source.js';
import { type IdColumn, type Layout, layoutOf, tripleLayout } from './layout.js';
import { IRI, type Sink } from './sink.js';

/** Every table is read as if it had no header, since Neo4j's column names follow a pattern and not a list. */
const positions = (width: number): string[] => Array.from({ length: width }, (_, position) => `#${position}`);

/** Triples, or Neo4j's nodes and edges, from CSV, TSV, JSON Lines, JSON or Parquet. */
export async function readTable(source: Source, sink: Sink, columns?: readonly string[]): Promise<void> {
  const fileName = basename(nameOf(source)).replace(/\..*/, '');
  const layouts = new Map<string, Layout>();
  let table: (Layout & { header: string[] }) | undefined;
  let [hasEdge, hasNode] = [false, false];

  const recognise = (keys: string[]): Layout => {
    const named = columns?.map((name) => findKey(keys, [name]));
    return named?.every((key) => key !== undefined) ? tripleLayout(named) : layoutOf(keys);
  };
  const take = (fields: Fields, { edge, node }: Layout, line: number): void => {
    const [head, tail] = [edge && idIn(fields, edge.head), edge && idIn(fields, edge.tail)];
    const relation = edge?.relation === undefined ? fileName : textOf(fields[edge.relation]);
    const id = node && idIn(fields, node.id);
    if (head && relation && tail) {
      hasEdge = true;
      sink.edge({ head, relation, tail });
    } else if (id && !head && !tail) {
      hasNode = true;
      sink.label(id, textOf(fields[node.name ?? node.id.key]), 0);
    } else sink.skip('rows without a head, a relation or a tail', line);
  };

  let first: { place: string; keys: string[] } | undefined;
  for await (const { fields, line, place } of readRecords(source, { headerless: positions })) {
    if (!('#0' in fields)) {
      // APOC's JSON keeps a node's name among its properties.
      const flat = isObject(fields.properties) ? { ...fields.properties, ...fields } : fields;
      const keys = Object.keys(flat);
      first ??= { place, keys };
      if (!layouts.has(keys.join())) layouts.set(keys.join(), recognise(keys));
      take(flat, layouts.get(keys.join())!, line);
      continue;
    }
    const cells = Object.values(fields).map(textOf);
    first ??= { place, keys: cells };
    if (table) {
      // Files that were joined repeat their header.
      if (cells.some((cell, at) => cell !== table!.header[at])) take(keyed(table.header, cells), table, line);
      continue;
    }
    table = { ...recognise(cells), header: cells };
    if (table.edge || table.node) continue;
    if (columns || cells.findLastIndex(Boolean) !== 2) break;
    table = { ...tripleLayout(positions(3)), header: positions(3) };
    if (layoutOf([...cells, 'tail']).edge && layoutOf([...cells, 'head', 'tail']).edge?.relation) continue;
    take(fields, table, line);
  }
  if (!first) throw new InputError(`${nameOf(source)}: the file is empty.`);
  const isKnown = [table, ...layouts.values()].some((layout) => layout?.edge ?? layout?.node);
  if (!hasEdge && !hasNode && !isKnown) throw unknownColumns(first.place, first.keys, columns);
}

function unknownColumns(place: string, keys: readonly string[], columns?: readonly string[]): InputError {
  const found = keys.slice(0, 8).map((key) => JSON.stringify(key.slice(0, 40)));
  const cause = `${place}: ${columns ? `--columns names ${columns.join(', ')}` : 'expected a head, a relation and a tail'}, but found ${found.join(', ')}.`;
  if (columns) return new InputError(cause);
  if (keys.length < 3) return new InputError(`${cause} A list of entities goes to --seed-entities.`);
  return new InputError(`${cause} Name the three columns with --columns HEAD,RELATION,TAIL.`);
}

function keyed(header: readonly string[], cells: readonly string[]): Fields {
  return Object.fromEntries(header.map((key, at) => [key, cells[at]]));
}

function idIn(fields: Fields, { key, space }: IdColumn): string {
  const id = textOf(fields[key]).replace(/^<(https?:\/\/\S+)>$|^(https?:\/\/\S+)$/, `${IRI}$1$2`);
  return id && space ? `${space}\0${id}` : id;
}

/** A value may be an object that describes an entity, as the ends of APOC's relationships are. */
function textOf(value: unknown): string {
  if (isObject(value)) return findText(value, ['name', 'label', 'id']) ?? '';
  return typeof value === 'object' ? '' : String(value ?? '').trim();
}
