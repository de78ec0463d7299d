import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { bestFirst } from '../../src/lists.js';
import { dot } from '../../src/stats/sums.js';

/** Gives vectors of length 1. */
export type Embed = (texts: string[]) => Promise<Float32Array[]>;

export interface WindowBotOptions {
  docs: string;
  embed: Embed;
  /** Folders that are missing from the index, each with its slash. */
  without?: string[];
  /** For a page, the file that is indexed in its place. */
  stale?: Record<string, string>;
}

const WINDOW_WORDS = 50;
const TOP = 4;

/**
 * A bot that shares no design with the example: it cuts pages into windows whatever their structure, retrieves by
 * embeddings, replies with the whole of the nearest window, never declines, and names its sources as URLs.
 */
export async function windowBot({ docs, embed, without = [], stale = {} }: WindowBotOptions) {
  const windows = readdirSync(docs, { recursive: true, encoding: 'utf8' })
    .map((file) => file.replaceAll(sep, '/'))
    .filter((page) => page.endsWith('.md') && !without.some((folder) => page.startsWith(folder)))
    .sort()
    .flatMap((page) =>
      windowsOf(readFileSync(stale[page] ?? join(docs, page), 'utf8')).map((text) => ({ page, text })),
    );
  const vectors = await embed(windows.map(({ text }) => text));
  return async (question: string): Promise<{ answer: string; sources: string[] }> => {
    const [query] = await embed([question]);
    const nearest = bestFirst([...windows.keys()], (at) => dot(query!, vectors[at]!)).slice(0, TOP);
    return {
      answer: windows[nearest[0]!]!.text,
      sources: nearest.map((at) => `https://docs.example.com/${windows[at]!.page.replace(/\.md$/, '.html')}`),
    };
  };
}

/** A window ends with the sentence or the line that fills it. */
function windowsOf(markdown: string): string[] {
  const plain = markdown
    .replace(/^---\n.*?\n---\n|\{%.*?%\}|<[^>]*>|\\(?=\W)|[*#`]/gs, '')
    .replace(/!?\[([^\]]*)\]\([^)]*\)/g, '$1');
  const windows: string[][] = [[]];
  for (const sentence of plain.split(/(?<=[.!?])\s+|\n\s*(?=[\n|+-])/)) {
    if (windows.at(-1)!.length >= WINDOW_WORDS) windows.push([]);
    windows.at(-1)!.push(...(sentence.match(/\S+/g) ?? []));
  }
  return windows.filter(({ length }) => length > 0).map((words) => words.join(' '));
}
