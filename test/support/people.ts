import { join } from 'node:path';
import { type DiscoverOptions, discover } from '../../src/index.js';
import { scratch } from './scratch.js';
import { simulatedScorer } from './simulated.js';

export const townOf = (person: number) => `Town${'abcdefgh'[person % 8]}`;
export const GRAPH = Array.from(
  { length: 240 },
  (_, person) => `Person${person}\tplace of birth\t${townOf(person)}\n`,
).join('');

export const personIn = (text: unknown) => Number(/Person(\d+)/.exec(String(text))?.[1]);
export const knewAtFirst = (person: number) => person % 3 > 0;

/** Right about the people that it knows, in any wording, and wrong about the rest. */
export function knowing(knows: (person: number) => boolean, name: string) {
  return simulatedScorer(({ context, continuations }) => {
    const person = personIn(context);
    return continuations.map((option) => (option.includes(townOf(person)) === knows(person) ? -1 : -9));
  }, name).model;
}

/** A home with a graph of where people were born, and a search of it. */
export async function searchedPeople() {
  const home = scratch({ 'people.tsv': GRAPH });
  const base = knowing(knewAtFirst, 'base');
  const paths = [join(home, 'people.tsv')];
  const options = { home, paths, graph: true, model: base, strategy: 'random', budget: 140 } satisfies DiscoverOptions;
  return { home, base, options, search: await discover(options), out: join(home, 'out') };
}
