import { isObject } from '../../files/json.js';
import { parseJson } from './json.js';

/**
 * A reasoning model takes `max_completion_tokens` and refuses `max_tokens`, while Ollama reads `max_tokens` alone. A
 * model's name does not tell which, so the field is renamed once a server has asked for that.
 */
export function withEitherTokenLimit(send: typeof fetch): typeof fetch {
  let isRenamed = false;
  return async (url, init) => {
    const sendRenamed = (): Promise<Response> => send(url, { ...init, body: renamed(String(init?.body)) });
    if (isRenamed) return sendRenamed();
    const response = await send(url, init);
    const isRefused = response.status === 400 && /\buse .?max_completion_tokens/i.test(await response.clone().text());
    if (!isRefused) return response;
    isRenamed = true;
    return sendRenamed();
  };
}

function renamed(body: string): string {
  const fields = parseJson(body);
  if (!isObject(fields)) return body;
  const { max_tokens: limit, ...rest } = fields;
  return JSON.stringify({ max_completion_tokens: limit, ...rest });
}
