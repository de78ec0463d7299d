import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { lacuna } from '../test/support/cli.js';
import { townBenchmark, townCorpus, townReply } from '../test/support/mock-quiz.js';
import { type MockOptions, type MockServer, mockServer } from '../test/support/mock-server.js';

const SLOTS = 64;
const PRICE = { input: 1, output: 4 };

type Command = (model: string, size: string) => string[];

interface Trial {
  server: MockServer;
  summary: { status: string; outcomes: { failed: number }; usage: { usd: number } };
  answers: string;
}

/**
 * Runs `eval` and `discover` against a server with 64 slots: at full speed, and then, on fewer questions, with a fifth
 * of the calls failing and under a limit on money. Arguments: the two numbers of questions, of which the second may
 * be 0, and the latency in ms.
 */
export default async function hosted([questions = '4000', fewer = '500', latency = '200']: string[]): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'lacuna-'));
  const latencyMs = Number(latency);
  writeFileSync(join(folder, 'rows.jsonl'), townBenchmark(Number(questions)));
  writeFileSync(join(folder, 'towns.jsonl'), townCorpus(Number(questions) / 2));
  const commands: Record<string, Command> = {
    eval: (_model, size) => ['eval', 'rows.jsonl', '--limit', size],
    discover: (model, size) => ['discover', 'towns.jsonl', '--budget', size, '--writer', model, '--checker', model],
    'discover --strategy random': (model, size) => [...commands.discover!(model, size), '--strategy', 'random'],
  };

  async function trial(command: Command, size: string, options: MockOptions, ...flags: string[]): Promise<Trial> {
    const server = await mockServer({ reply: townReply, latencyMs, slots: SLOTS, ...options });
    const priced = ['--model', server.model, '--price', `${PRICE.input},${PRICE.output}`, '--json', ...flags];
    const ended = await lacuna([...command(server.model, size), ...priced], { cwd: folder });
    if (ended.code !== 0) throw new Error(ended.stderr);
    const { stdout: answers } = await lacuna(['export', 'last', '--as', 'answers'], { cwd: folder });
    await server.close();
    return { server, summary: ended.json(), answers };
  }

  try {
    for (const [name, command] of Object.entries(commands)) {
      const { requests } = (await trial(command, questions, {})).server;
      const milliseconds = requests.at(-1)!.time + latencyMs - requests[0]!.time;
      const share = (requests.length * latencyMs) / (SLOTS * milliseconds);
      console.log(
        `${name}: ${requests.length} calls in ${(milliseconds / 1000).toFixed(1)} s, ${(100 * share).toFixed(1)}% of capacity`,
      );

      if (Number(fewer) === 0) continue;
      const clean = await trial(command, fewer, {});
      const faulty = await trial(command, fewer, { faults: 0.2 });
      const verdict = faulty.answers === clean.answers ? 'the same' : 'DIFFERENT';
      console.log(
        `  ${faulty.server.totals.faults} of ${faulty.server.requests.length} calls failing: ` +
          `${faulty.answers.trim().split('\n').length} answers, ${verdict}, ${faulty.summary.outcomes.failed} failed`,
      );

      const limit = Number((clean.summary.usage.usd / 2).toPrecision(2));
      for (const faults of [0, 0.2]) {
        const { server, summary } = await trial(command, fewer, { faults }, '--max-usd', String(limit));
        const billed = (server.totals.inputTokens * PRICE.input + server.totals.outputTokens * PRICE.output) / 1e6;
        console.log(
          `  --max-usd ${limit}, ${100 * faults}% failing: ${summary.status}, the server billed $${billed.toFixed(4)}`,
        );
      }
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
