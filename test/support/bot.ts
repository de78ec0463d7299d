import { type BotOptions, createBot } from '../../examples/bot/bot.js';
import { serve } from '../../examples/bot/serve.js';
import { inBackground } from './background.js';
import { ROOT } from './cli.js';

export { type BotOptions, createBot, NOT_FOUND } from '../../examples/bot/bot.js';

export const HANDBOOK = `${ROOT}examples/handbook`;
export const HANDBOOK_SUITE = `${ROOT}examples/handbook.suite.jsonl`;
/** For the `stale` option. */
export const STALE_TRAVEL = { 'money/travel.md': `${ROOT}examples/bot/outdated/travel.md` };

/** The example bot as an `http:` subject. It does not keep the process alive, so closing it is optional. */
export async function botServer(options: BotOptions = {}) {
  let ask = createBot(options);
  const prompts: string[] = [];
  const { server, url } = await serve((prompt: string) => {
    prompts.push(prompt);
    return ask(prompt);
  }, 0);
  inBackground(server);
  return {
    model: url,
    prompts,
    /** Puts another bot at the same address, and reads the documents again. */
    redeploy(next: BotOptions = options): void {
      ask = createBot(next);
    },
    close(): void {
      server.close().closeAllConnections();
    },
  };
}

/** The example bot as an `exec:` subject, which starts a process for each question. */
export function botCommand(...flags: string[]): string {
  return `exec:${[process.execPath, `${ROOT}examples/bot/main.js`, ...flags].map((word) => JSON.stringify(word)).join(' ')}`;
}
