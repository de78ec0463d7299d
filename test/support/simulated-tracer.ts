import type { Trace, TraceRequest } from '../../src/models/model.js';
import { Random } from '../../src/stats/random.js';
import { jsonLines } from './scratch.js';

const [LAYERS, WIDTH] = [8, 12];

/**
 * A model whose states are noise that the prompt seeds. "far" in a prompt shifts the states, and "unsure" lowers the
 * probabilities alone. It answers 1 to either, and 4 to anything else.
 */
export function simulatedTracer(name = 'simulated') {
  const prompts: unknown[] = [];
  const traceOne = ({ prompt }: TraceRequest): Trace => {
    prompts.push(prompt);
    const [random, text] = [new Random(prompt), JSON.stringify(prompt)];
    const states = () =>
      Array.from({ length: LAYERS }, () =>
        new Float32Array(WIDTH).map(() => random.normal() + (text.includes('far') ? 4 : 0)),
      );
    return {
      text: /far|unsure/.test(text) ? ' 1' : ' 4',
      promptStates: states(),
      replyStates: states(),
      logProbs: [-random.next() - (text.includes('unsure') ? 2 : 0)],
      usage: { inputTokens: 1, outputTokens: 1, usd: 0 },
    };
  };
  return { prompts, model: { name, trace: async (requests: TraceRequest[]) => requests.map(traceOne) } };
}

export function questions(word: string, count: number): string {
  return jsonLines(Array.from({ length: count }, (_, index) => ({ question: `${word} ${index}`, answer: 4 })));
}
