import { normalise } from '../../english/naming.js';
import { DocumentNames, isName } from './names.js';
import { type Pages, wordsOfDocument } from './pages.js';
import { plainWords } from './wording.js';

/** One source of a reply, matched with the documents. */
export interface Citation {
  /** The ids of the documents that it may be. Several where they share its name or its text. */
  documents: string[];
  /** Its text, if it came with any. */
  words?: string[];
}

/** A text is known by its runs of so many words, and is a document's when that has this share of them. */
const RUN = 4;
const MIN_SHARE = 0.3;
const MOST_RUNS = 200;

/** Matches each source by its name or, failing that, by its title or its text. `asked` are the ids of documents. */
export async function matchSources(
  sources: ReadonlySet<string>,
  { pages, asked, signal }: { pages: Pages; asked: readonly string[]; signal?: AbortSignal },
): Promise<Map<string, Citation>> {
  if (sources.size === 0) return new Map();
  const names = new DocumentNames([...pages.ids]);
  const citations = new Map([...sources].map((source) => [source, citationByName(source.trim(), names, pages)]));
  const open = [...citations].filter(([, { documents }]) => documents.length === 0);
  if (open.length > 0) await byContent(open, pages.read(asked, signal));
  return citations;
}

/** A name stands alone, or in front of the text. */
export function citationByName(source: string, names: DocumentNames, { ids }: Pages): Citation {
  const [line = ''] = source.split(/\s*\n/, 1);
  const [opening = '', label] = /^(?:source: *)?[[(]?([^\s[\]()]*[/.][^\s[\]()]*\w)[\])]?:?\s/i.exec(line) ?? [];
  const labelled = label === undefined || isName(line) ? [] : names.find(label);
  const isNamed = isName(line) || ids.has(line);
  const text = source.slice(isNamed ? line.length : labelled.length > 0 ? opening.length : 0);
  return { documents: isNamed ? names.find(line) : labelled, words: text === '' ? undefined : plainWords(text) };
}

async function byContent(open: readonly [string, Citation][], documents: ReturnType<Pages['read']>): Promise<void> {
  const wanted = open.map(([source, citation]) => {
    const runs = [...runsOf(citation.words ?? [])];
    const stride = Math.ceil(runs.length / MOST_RUNS);
    return { citation, title: normalise(source), runs: runs.filter((_, at) => at % stride === 0), most: 0 };
  });
  const [byRun, byTitle] = [new Map<string, typeof wanted>(), new Map(wanted.map((one) => [one.title, one.citation]))];
  for (const one of wanted) for (const run of one.runs) byRun.set(run, [...(byRun.get(run) ?? []), one]);

  for await (const document of documents) {
    const hits = new Map<(typeof wanted)[number], number>();
    for (const run of byRun.size > 0 ? runsOf(wordsOfDocument(document)) : []) {
      for (const one of byRun.get(run) ?? []) hits.set(one, (hits.get(one) ?? 0) + 1);
    }
    for (const [one, count] of hits) {
      if (count < Math.max(one.most, MIN_SHARE * one.runs.length)) continue;
      one.citation.documents = [...(count > one.most ? [] : one.citation.documents), document.id];
      one.most = count;
    }
    const titled = byTitle.get(normalise(document.title));
    if (titled)
      Object.assign(titled, { documents: [...new Set([...titled.documents, document.id])], words: undefined });
  }
}

function runsOf(words: readonly string[]): Set<string> {
  return new Set(words.slice(RUN - 1).map((_, at) => words.slice(at, at + RUN).join(' ')));
}
