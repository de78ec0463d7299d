import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { inBackground } from './background.js';
import { anthropicBody, countTokens, openAiBody } from './mock-wire.js';

export const BATCH_KEY = 'key-for-batches-7731';
/** The usual price, in dollars for a million tokens. A batch is billed at half of it. */
export const USUAL_PRICE = { input: 10, output: 40 };

type Body = Record<string, unknown>;
type Provider = 'openai' | 'anthropic';

export interface BatchedRequest {
  id: string;
  body: Body;
  messages: { role: string; content: string }[];
  prompt: string;
}

export interface Refusal {
  status: number;
  type: string;
  message: string;
}

interface Batch {
  id: string;
  created: number;
  requests: BatchedRequest[];
  metadata?: unknown;
  status: 'in_progress' | 'completed' | 'expired' | 'cancelled' | 'failed';
  error?: { code: string; message: string };
  /** For each request: its reply, its refusal, or nothing if it was not run. */
  results: (Body | Refusal | undefined)[];
  isDeleted?: boolean;
}

/** What becomes of a submission: `accept` takes the batch, and the return value is the HTTP status, or no reply. */
export type Submission = (accept: () => void) => number | 'drop' | Promise<number | 'drop'>;

export interface BatchServerOptions {
  reply: (request: BatchedRequest) => string | Refusal;
  /** Ends each batch when it is first looked at. */
  isQuick?: boolean;
  /** OpenAI's limit on the input tokens that are queued. */
  queueLimit?: number;
}

/** Small, so that a list takes several pages. */
const PAGE = 2;

/** A loopback server with the batch API of OpenAI or Anthropic, which keeps its own bill. It takes no ordinary call. */
export async function batchServer(provider: Provider, { reply, isQuick, queueLimit = Infinity }: BatchServerOptions) {
  const batches: Batch[] = [];
  const files = new Map<string, string>();
  const state = { usd: 0, answered: [] as string[], submissions: [] as Submission[] };
  const running = () => batches.filter(({ status }) => status === 'in_progress');
  const tokensOf = (requests: BatchedRequest[]) =>
    requests.flatMap(({ messages }) => messages).reduce((sum, { content }) => sum + countTokens(content), 0);

  function add(requests: BatchedRequest[], metadata?: unknown): Batch {
    const isFull = tokensOf([...running().flatMap((batch) => batch.requests), ...requests]) > queueLimit;
    const batch: Batch = {
      ...{ id: `batch_${batches.length + 1}`, created: Date.now(), requests, metadata, results: [] },
      status: isFull ? 'failed' : 'in_progress',
    };
    if (isFull) batch.error = { code: 'token_limit_exceeded', message: `Limit: ${queueLimit} enqueued tokens.` };
    batches.push(batch);
    return batch;
  }

  function run(request: BatchedRequest): Body | Refusal {
    const said = reply(request);
    if (typeof said !== 'string') return said;
    const text = said.slice(0, 4 * Number(request.body.max_tokens ?? request.body.max_completion_tokens));
    const [input, output] = [tokensOf([request]), countTokens(text)];
    state.usd += (input * USUAL_PRICE.input + output * USUAL_PRICE.output) / 2e6;
    state.answered.push(JSON.stringify(request.messages));
    const finish = text === said ? 'stop' : 'length';
    return (provider === 'openai' ? openAiBody : anthropicBody)(
      String(request.body.model),
      { text, finish },
      input,
      output,
    );
  }

  /** Ends the batches that are running, after their first `done` requests. */
  function end(status: Batch['status'] = 'completed', done = Infinity): void {
    for (const batch of running()) {
      batch.results = batch.requests.map((request, place) => (place < done ? run(request) : undefined));
      batch.status = status;
      if (status === 'failed') batch.error = { code: 'invalid_request', message: 'This model takes no batches.' };
    }
  }

  const wire = provider === 'openai' ? openAiWire : anthropicWire;

  async function submit(requests: BatchedRequest[], metadata?: unknown): Promise<[number, unknown] | 'drop'> {
    const ids = new Set(requests.map(({ id }) => id).filter((id) => /^[\w-]{1,64}$/.test(id)));
    if (ids.size === 0 || ids.size < requests.length) return failure(400, 'Each request needs an id of its own.');
    let batch: Batch | undefined;
    const accept = () => {
      batch = add(requests, metadata);
    };
    const submission = state.submissions.shift();
    if (!submission) accept();
    const status = (await submission?.(accept)) ?? 200;
    if (status === 'drop') return status;
    return status === 200 ? [200, wire.batch(batch!)] : failure(status, 'The submission went wrong.');
  }

  async function route(incoming: IncomingMessage): Promise<[number, unknown] | 'drop'> {
    const { method, headers } = incoming;
    const { pathname, searchParams } = new URL(incoming.url!, 'http://localhost');
    const bytes = await buffer(incoming);
    const key = provider === 'openai' ? headers.authorization?.replace('Bearer ', '') : headers['x-api-key'];
    if (key !== BATCH_KEY) return failure(401, `Incorrect API key provided: ${key}`);
    if (provider === 'anthropic' && !headers['anthropic-version']) return failure(400, 'No anthropic-version.');

    if (provider === 'openai' && method === 'POST' && pathname === '/v1/files') {
      const form = await new Response(bytes, { headers: { 'content-type': headers['content-type']! } }).formData();
      const file = form.get('file') as File;
      if (form.get('purpose') !== 'batch' || !file.name.endsWith('.jsonl')) return failure(400, 'Not a batch file.');
      files.set(`file-${files.size + 1}`, await file.text());
      return [200, { id: `file-${files.size}`, object: 'file' }];
    }
    if (method === 'POST' && pathname === wire.path) {
      const body = JSON.parse(bytes.toString());
      if (provider === 'anthropic') return submit(body.requests.map((one) => toRequest(one.custom_id, one.params)));
      const lines = files
        .get(body.input_file_id)!
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
      const isSound = lines.every((line) => line.method === 'POST' && line.url === '/v1/chat/completions');
      if (!isSound || body.endpoint !== lines[0].url || body.completion_window !== '24h')
        return failure(400, 'Invalid.');
      return submit(
        lines.map((line) => toRequest(line.custom_id, line.body)),
        body.metadata,
      );
    }
    if (pathname === wire.path) {
      const all = batches.toReversed();
      const rest = all.slice(all.findIndex(({ id }) => id === searchParams.get(wire.cursor)) + 1);
      return [200, { data: rest.slice(0, PAGE).map(wire.batch), has_more: rest.length > PAGE }];
    }
    const batch = batches.find(({ id }) => pathname.split(/[/.]/).includes(id));
    if (batch && pathname === `${wire.path}/${batch.id}`) {
      if (isQuick) end();
      return [200, wire.batch(batch)];
    }
    const lines =
      batch?.status === 'in_progress' || batch?.isDeleted ? undefined : batch && wire.lines(batch, pathname);
    // Results come in any order.
    return lines
      ? [
          200,
          lines
            .map((line) => `${JSON.stringify(line)}\n`)
            .reverse()
            .join(''),
        ]
      : failure(404, 'Not found.');
  }

  const server = createServer(async (incoming, response) => {
    const outcome = await route(incoming).catch((error) => failure(418, `The mock threw: ${error}`));
    if (outcome === 'drop') return void response.destroy();
    const [status, body] = outcome;
    response.writeHead(status, { 'content-type': 'application/json' });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  inBackground(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const prefix = provider.toUpperCase();
  return {
    ...{ batches, state, end },
    model: provider === 'openai' ? 'openai:gpt-4o' : 'anthropic:claude-sonnet-4-5',
    env: {
      [`${prefix}_API_KEY`]: BATCH_KEY,
      [`${prefix}_BASE_URL`]: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    },
    sizes: () => batches.map(({ requests }) => requests.length),
    /** A batch of another program in the same account, whose requests are never run. */
    addForeign(size: number): Batch {
      const requests = Array.from({ length: size }, (_, place) => toRequest(`theirs-${place}`, { messages: [] }));
      return Object.assign(add(requests), { status: 'expired' });
    },
  };
}

function failure(status: number, message: string): [number, unknown] {
  return [status, { error: { message } }];
}

function toRequest(id: string, body: Body): BatchedRequest {
  const turns = [...(body.system ? [{ role: 'system', content: body.system }] : []), ...(body.messages as Body[])];
  const messages = turns.map(({ role, content }) => ({
    role: String(role),
    content: Array.isArray(content) ? content.map((part) => part.text).join('') : String(content),
  }));
  return { id, body, messages, prompt: messages.at(-1)?.content ?? '' };
}

function isRefusal(result: Batch['results'][number]): result is Refusal {
  return typeof result?.status === 'number';
}

function openAiLines({ requests, results, status }: Batch, file: 'output' | 'errors'): Body[] {
  if (status === 'in_progress' || status === 'failed') return [];
  return requests.flatMap(({ id }, place) => {
    const result = results[place];
    if ((result !== undefined && !isRefusal(result)) !== (file === 'output')) return [];
    if (!result) return { custom_id: id, response: null, error: { code: `batch_${status}`, message: 'Not run.' } };
    const response = isRefusal(result)
      ? { status_code: result.status, body: { error: { type: result.type, message: result.message } } }
      : { status_code: 200, body: result };
    return { custom_id: id, response, error: null };
  });
}

const openAiWire = {
  path: '/v1/batches',
  cursor: 'after',
  batch: (batch: Batch): Body => ({
    ...{ id: batch.id, object: 'batch', status: batch.status, created_at: Math.floor(batch.created / 1000) },
    metadata: batch.metadata ?? null,
    errors: batch.error ? { object: 'list', data: [batch.error] } : null,
    request_counts: { total: batch.status === 'failed' ? 0 : batch.requests.length },
    output_file_id: openAiLines(batch, 'output').length > 0 ? `${batch.id}.output` : null,
    error_file_id: openAiLines(batch, 'errors').length > 0 ? `${batch.id}.errors` : null,
  }),
  lines(batch: Batch, path: string): Body[] | undefined {
    const file = (['output', 'errors'] as const).find((name) => path === `/v1/files/${batch.id}.${name}/content`);
    return file && openAiLines(batch, file);
  },
};

function anthropicResult({ results, status }: Batch, place: number): Body {
  const result = results[place];
  if (status === 'in_progress') return { type: 'processing' };
  if (!result) return { type: status === 'cancelled' ? 'canceled' : 'expired' };
  if (!isRefusal(result)) return { type: 'succeeded', message: result };
  return { type: 'errored', error: { type: 'error', error: { type: result.type, message: result.message } } };
}

const anthropicWire = {
  path: '/v1/messages/batches',
  cursor: 'after_id',
  batch(batch: Batch): Body {
    const counts: Record<string, number> = { processing: 0, succeeded: 0, errored: 0, canceled: 0, expired: 0 };
    for (const place of batch.requests.keys()) counts[String(anthropicResult(batch, place).type)]!++;
    const created = new Date(batch.created).toISOString();
    return {
      ...{ id: batch.id, type: 'message_batch', created_at: created, request_counts: counts },
      processing_status: batch.status === 'in_progress' ? 'in_progress' : 'ended',
      cancel_initiated_at: batch.status === 'cancelled' ? created : null,
    };
  },
  lines: (batch: Batch, path: string): Body[] | undefined =>
    path === `/v1/messages/batches/${batch.id}/results`
      ? batch.requests.map(({ id }, place) => ({ custom_id: id, result: anthropicResult(batch, place) }))
      : undefined,
};
