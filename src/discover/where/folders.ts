import { basename, dirname } from 'node:path';
import { groupBy } from '../../lists.js';
import { sum } from '../../stats/sums.js';

/** A file or a suite's source, by its path with `/`. */
export interface Sized {
  name: string;
  passages: number;
}

/** The name for files that are in no folder. */
export const TOP = '.';
/** A folder with more of the passages than this is most of what it would be compared with. */
const LARGEST = 2 / 3;

/** The folder of a path, cut to so many levels. */
export function folderOf(path: string, depth: number): string {
  return stepsOf(path).slice(0, depth).join('/') || TOP;
}

/** The folders on a path, outermost first. */
export function foldersOn(path: string): string[] {
  return stepsOf(path).map((_, depth, steps) => steps.slice(0, depth + 1).join('/'));
}

/** The first level at which no folder holds most of the corpus, or at which the one that does has no subfolders. */
export function folderDepth(files: readonly Sized[]): number {
  const sizeOf = (some: readonly Sized[]): number => sum(some.map(({ passages }) => passages));
  const most = LARGEST * sizeOf(files);
  for (let depth = 1; ; depth++) {
    const largest = [...groupBy(files, ({ name }) => folderOf(name, depth)).values()].find((own) => sizeOf(own) > most);
    if (!largest?.some(({ name }) => stepsOf(name).length > depth)) return depth;
  }
}

/**
 * The files' paths from the folder that the user named. Where they named several places, each path begins with the name
 * of its own.
 */
export function withRoots(files: ReadonlyMap<string, Sized>): Sized[] {
  const roots = [...files].map(([path, { name }]) => name.split('/').reduce((inner) => dirname(inner), path));
  const isOne = new Set(roots).size === 1;
  return [...files.values()].map(({ name, passages }, place) => ({
    name: isOne ? name : `${basename(roots[place]!)}/${name}`,
    passages,
  }));
}

/** A source may be an address, or a row of a file. */
function stepsOf(path: string): string[] {
  return path
    .replace(/^\w+:\/\//, '')
    .split('/')
    .filter((step) => step !== '' && step !== '.')
    .slice(0, -1);
}
