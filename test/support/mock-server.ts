import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type RequestListener, type ServerResponse } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Random } from '../../src/stats/random.js';
import { inBackground } from './background.js';
import { countTokens, embedWords, limitIn, type MockReply, promptLogProbs, wireOf } from './mock-wire.js';

export interface MockRequest {
  path: string;
  headers: IncomingHttpHeaders;
  body: Record<string, unknown>;
  /** The conversation, with the system prompt first whichever API was spoken. */
  messages: { role: string; content: string }[];
  /** The last message. */
  prompt: string;
  /** When it arrived, by `performance.now()`. */
  time: number;
}

/** A whole HTTP response in place of a model's reply, or a connection that is dropped or left hanging. */
export type RawReply =
  { status: number; body?: unknown; headers?: Record<string, string> } | { socket: 'drop' | 'hang' };

type Answer = string | MockReply | RawReply;

export interface MockOptions {
  /** "A" by default. A text longer than the request's token limit is cut off, as by a real server. */
  reply?: (request: MockRequest) => Answer | Promise<Answer>;
  /** Null for a server without embeddings. */
  embed?: ((text: string) => number[]) | null;
  /** Makes the server give prompt log-probabilities, as vLLM does. */
  logProb?: (token: string, before: string) => number;
  latencyMs?: number;
  /** How many requests are served at once. The others queue, or get `whenFull`. */
  slots?: number;
  whenFull?: RawReply;
  /** The share of calls that fail, in equal parts with 429, 500, a dropped connection and broken JSON. */
  faults?: number;
  seed?: number;
  /** The only key that is accepted. */
  key?: string;
  /** Makes it serve HTTPS. */
  tls?: { key: Buffer; cert: Buffer };
}

export type MockServer = Awaited<ReturnType<typeof mockServer>>;

export function apiError(status: number, message: string, code?: string, headers?: Record<string, string>): RawReply {
  return { status, headers, body: { error: { message, type: code, code } } };
}

/**
 * A real HTTP server on loopback that speaks OpenAI's chat completions and embeddings, Anthropic's messages,
 * vLLM's prompt log-probabilities, and the APIs of Bedrock and Vertex AI. It does not keep the process alive, so closing it is optional.
 */
export async function mockServer(options: MockOptions = {}) {
  const { reply = () => 'A', embed = embedWords, latencyMs = 0, slots = Infinity, faults = 0, seed = 0 } = options;
  const requests: MockRequest[] = [];
  /** The tokens are those that a provider would bill: a reply that is lost on the way counts. */
  const totals = { served: 0, faults: 0, mostAtOnce: 0, inputTokens: 0, outputTokens: 0 };
  const random = new Random(seed, 'faults');
  const queue: (() => void)[] = [];
  let busy = 0;

  async function handle(request: MockRequest): Promise<RawReply> {
    const { headers } = request;
    const key =
      headers['x-api-key'] ??
      headers['api-key'] ??
      headers['x-goog-api-key'] ??
      headers.authorization?.replace('Bearer ', '');
    if (options.key !== undefined && key !== options.key) {
      return apiError(401, `Incorrect API key provided: ${key}`, 'invalid_api_key');
    }
    const fault = random.next() < faults ? random.pick(['throttle', 'error', 'drop', 'garble']) : undefined;
    if (fault) totals.faults++;
    if (fault === 'throttle') return apiError(429, 'Slow down', 'rate_limit_exceeded', { 'retry-after-ms': '50' });
    if (fault === 'error') return apiError(500, 'The server had an error', 'server_error');
    if (busy >= slots && options.whenFull) return options.whenFull;
    const answer = await inSlot(() => serve(request));
    if (fault === 'drop') return { socket: 'drop' };
    return fault === 'garble' ? { status: 200, body: '{"choices": [{"mess' } : answer;
  }

  async function inSlot(work: () => Promise<RawReply>): Promise<RawReply> {
    if (busy >= slots) await new Promise<void>((resolve) => queue.push(resolve));
    else totals.mostAtOnce = Math.max(totals.mostAtOnce, ++busy);
    try {
      return (await Promise.all([work(), latencyMs > 0 && sleep(latencyMs)]))[0];
    } finally {
      const next = queue.shift();
      if (next) next();
      else busy--;
    }
  }

  function bill(input: string[], output = ''): [number, number] {
    const inputTokens = input.reduce((sum, text) => sum + countTokens(text), 0);
    totals.served++;
    totals.inputTokens += inputTokens;
    totals.outputTokens += countTokens(output);
    return [inputTokens, countTokens(output)];
  }

  async function serve(request: MockRequest): Promise<RawReply> {
    const { path, body, messages } = request;
    const contents = messages.map(({ content }) => content);
    if (path.includes('/embeddings')) {
      if (!embed) return apiError(501, 'This server does not support embeddings.', 'not_supported_error');
      const input = [body.input].flat() as string[];
      if (input.includes('')) return apiError(400, 'The input cannot be an empty string', 'invalid_request_error');
      const data = input.map((text, index) => ({ index, embedding: embed(text) }));
      return { status: 200, body: { data, usage: { prompt_tokens: bill(input)[0] } } };
    }
    if (embed && path.endsWith('/invoke')) {
      const text = String(body.inputText);
      return { status: 200, body: { embedding: embed(text), inputTextTokenCount: bill([text])[0] } };
    }
    if (embed && path.endsWith(':predict')) {
      const predictions = (body.instances as { content: string }[]).map(({ content }) => ({
        embeddings: { values: embed(content), statistics: { token_count: bill([content])[0] } },
      }));
      return { status: 200, body: { predictions } };
    }
    if (body.prompt_logprobs !== undefined && options.logProb) {
      const texts = body.prompt ? ([body.prompt].flat() as string[]) : [contents.join('\n')];
      const choices = texts.map((text, index) => ({ index, prompt_logprobs: promptLogProbs(text, options.logProb!) }));
      return {
        status: 200,
        body: { ...(body.prompt ? { choices } : choices[0]), usage: { prompt_tokens: bill(texts)[0] } },
      };
    }
    const answer = await reply(request);
    if (typeof answer !== 'string' && !('text' in answer)) return answer;
    const said = cutOff(typeof answer === 'string' ? { text: answer } : answer, body);
    const [input, output] = bill(contents, said.text ?? '');
    totals.outputTokens += said.thoughtTokens ?? 0;
    const model = String(body.model ?? /\/models?\/([^/:]+)/.exec(path)?.[1]);
    return { status: 200, body: wireOf(path)(model, said, input, output + (said.thoughtTokens ?? 0)) };
  }

  const listener: RequestListener = async (incoming, response) => {
    try {
      const request = parseRequest(incoming.url ?? '', incoming.headers, await readText(incoming));
      requests.push(request);
      send(response, await handle(request));
    } catch (error) {
      send(response, apiError(418, `The mock threw: ${error}`));
    }
  };
  const server = options.tls ? createTlsServer(options.tls, listener) : createServer(listener);
  inBackground(server);
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 1024 }), 'listening');
  const url = `http${options.tls ? 's' : ''}://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;

  async function close(): Promise<void> {
    const closed = once(server.close(), 'close');
    server.closeAllConnections();
    await closed;
  }
  return { url, model: `compat:mock@${url}`, requests, totals, close };
}

function parseRequest(path: string, headers: IncomingHttpHeaders, text: string): MockRequest {
  const body = /urlencoded/.test(headers['content-type'] ?? '') ? {} : JSON.parse(text || '{}');
  const system = body.system ?? body.systemInstruction?.parts;
  const conversation = body.messages ?? body.contents ?? [];
  const turns = [...(system?.length ? [{ role: 'system', content: system }] : []), ...conversation];
  const messages = turns.map(({ role, parts, content = parts }) => ({
    role,
    content: Array.isArray(content) ? content.map((part) => part.text).join('') : content,
  }));
  return { path, headers, body, messages, prompt: messages.at(-1)?.content ?? '', time: performance.now() };
}

function cutOff(reply: MockReply, body: MockRequest['body']): MockReply {
  const limit = limitIn(body) - (reply.thoughtTokens ?? 0);
  if (countTokens(reply.text ?? '') <= limit) return reply;
  return { ...reply, text: reply.text!.slice(0, 4 * limit), finish: 'length' };
}

function send(response: ServerResponse, reply: RawReply): void {
  if ('socket' in reply) {
    if (reply.socket === 'drop') response.destroy();
    return;
  }
  response.writeHead(reply.status, { 'content-type': 'application/json', ...reply.headers });
  response.end(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body ?? {}));
}
