import type { Page } from '../page.js';
import { asText, type Body, type Entry, frame } from './frame.js';

/** Each is loaded when it is needed: a report is written after every run. */
const BODIES: Record<string, () => Promise<(entry: never) => Body>> = {
  discover: async () => (await import('./discovery.js')).discoveryBody,
  eval: async () => (await import('./evaluation.js')).evaluationBody,
  compare: async () => (await import('./comparison.js')).comparisonBody,
  repair: async () => (await import('./repair.js')).repairBody,
  'ood-fit': async () => (await import('./ood.js')).oodFitBody,
  'ood-bench': async () => (await import('./ood.js')).oodBenchBody,
  games: async () => (await import('./games.js')).gamesBody,
};

export async function pageOf(entry: Entry): Promise<Page> {
  const bodyOf = (await BODIES[entry.run.kind]?.()) ?? plainBody;
  return frame(entry, bodyOf(entry as never));
}

function plainBody({ run: { id, kind, status }, summary }: Entry): Body {
  const results = Object.entries(summary).filter(([key]) => !['kind', 'run', 'status', 'usage'].includes(key));
  const rows = results.flatMap(([key, value]) => [value ?? []].flat().map((item) => [key, asText(item)]));
  return {
    kicker: kind.replaceAll('-', ' '),
    headline: `Run ${id} is ${status}.`,
    lead: [],
    warnings: [],
    tiles: [],
    sections: [{ title: 'Result', blocks: [{ type: 'table', columns: ['Field', 'Value'], rows }] }],
  };
}
