import { Random } from '../../src/stats/random.js';

const SYLLABLES = 'bar cal dor fen gal har kel lan mar nor pel quin ros sel tam ul var wen yar zor'.split(' ');
const KINDS = ['town', 'village', 'city', 'port'];
const COUNTRIES = ['France', 'Spain', 'Poland', 'Kenya', 'Brazil', 'Canada', 'India', 'Norway', 'Peru', 'Egypt'];
const GIVEN_NAMES = ['Anna', 'Peter', 'Maria', 'John', 'Elena', 'David', 'Sarah', 'Thomas', 'Laura', 'Henry'];

/** A made-up gazetteer entry of about 500 characters in two passages, with names, years and quantities to ask for. */
export function generatedDocument(number: number): { id: string; title: string; text: string } {
  const random = new Random('document', number);
  const name = (length: number): string =>
    Array.from({ length }, () => random.pick(SYLLABLES))
      .join('')
      .replace(/^./, (letter) => letter.toUpperCase());
  const person = (): string => `${random.pick(GIVEN_NAMES)} ${name(3)}`;
  const [title, year] = [name(4), 1200 + random.int(600)];
  const text =
    `${title} is a ${random.pick(KINDS)} in ${random.pick(COUNTRIES)}, on the bank of the ${name(2)} River. ` +
    `${title} was founded in ${year} by ${person()}, who had come there to trade in salt and wool. ` +
    `At the last census, ${title} had a population of ${(1000 + random.int(90_000)).toLocaleString('en')} people.\n\n` +
    `The old bridge of ${title} was designed by ${person()} and is ${40 + random.int(400)} metres long. ` +
    `A fire destroyed most of the market of ${title} in ${year + 20 + random.int(150)}, and it was built again in stone.`;
  return { id: `d${number}`, title, text };
}
