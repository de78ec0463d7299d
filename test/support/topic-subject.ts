import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type CustomModel, discover, exportAnswers } from '../../src/index.js';
import { Random } from '../../src/stats/random.js';

interface Lead {
  id: string;
  title: string;
  text: string;
  topic: string;
}

const NOISE = 0.05;

/** Knows every lead of vital-leads.jsonl but for one topic, where it is always wrong. Elsewhere it slips 5% of the time. */
function topicSubject(leads: Lead[], weakTopic: string): CustomModel {
  const byTitle = new Map(leads.map((lead) => [lead.title, lead]));
  return {
    name: `weak on ${weakTopic}`,
    score: async (requests) =>
      requests.map(({ context, continuations }) => {
        const [title = '', stem = ''] = String(context).split('\n');
        const { text = '', topic } = byTitle.get(title) ?? {};
        // The right option is the one that goes on as the lead does.
        const support = continuations.map(
          (one) =>
            Number(text.includes(stem.slice(-4) + one.slice(0, -1))) + Number(text.includes(one.trim().slice(0, -1))),
        );
        const errs = topic === weakTopic || new Random(context).next() < NOISE;
        return {
          logProbs: support.map((one) => (errs ? -4 * one : 4 * one - 8)),
          usage: { inputTokens: 0, outputTokens: 0 },
        };
      }),
  };
}

interface Trial {
  data: string;
  home: string;
  topic: string;
  strategy: 'guided' | 'sea' | 'random';
  budget: number;
  seed: number;
  embedder?: string;
}

/** How many errors within the weak topic a strategy finds. */
export async function topicErrorsFound({ data, topic, ...options }: Trial): Promise<number> {
  const path = join(data, 'corpus/vital-leads.jsonl');
  const leads: Lead[] = readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const weak = new Set<unknown>(leads.filter((lead) => lead.topic === topic).map(({ id }) => id));
  const { run } = await discover({ paths: [path], model: topicSubject(leads, topic), ...options });
  const answers = await exportAnswers({ home: options.home, run });
  return answers.filter(({ arm, outcome, source }) => arm === 'search' && outcome === 'wrong' && weak.has(source))
    .length;
}
