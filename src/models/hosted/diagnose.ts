import { codeOf, messageOf } from '../../errors.js';
import { Failure, type Remedy } from '../traffic/failure.js';
import { at, parseJson } from './json.js';

export interface HttpReply {
  status: number;
  headers?: Record<string, string>;
  body: unknown;
}

const MAX_MESSAGE_LENGTH = 400;

// Gemini's per-minute limit also says "exceeded your current quota", so the words alone prove nothing.
const NO_CREDIT =
  /insufficient[_ ](quota|credit|funds|balance)|credit[_ ]balance|spend(ing)?[_ ]limit|hard[_ ]limit|PerDay/i;
const WRONG_KEY = /(invalid|incorrect|missing|valid)[_ ](x-)?api[_ -]?key|api[_ ]key[_ ](not valid|invalid|expired)/i;
const UNKNOWN_MODEL =
  /model_not_found|(unknown|invalid|no such) model|not a valid model|model\b.{0,100}(not found|not exist)/i;
const TOO_LONG = /context[_ ](length|size|window)|too (long|large)|maximum.{0,30}(context|tokens)/i;
const FILTERED = /content[_ ](filter|policy|management)|moderation|flagged|invalid_prompt/i;
const UNREACHABLE = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|UND_ERR_CONNECT_TIMEOUT)$/;

/** Reads an HTTP reply that holds no answer. `keyAdvice` says where the key comes from. */
export function diagnoseReply({ status, headers = {}, body }: HttpReply, keyAdvice: string): Failure {
  const parsed = typeof body === 'string' ? (parseJson(body) ?? body) : body;
  const error = errorIn(parsed);
  const isOk = status < 300;
  if (isOk && error === undefined)
    return new Failure(`the reply is not what the API promises: ${excerpt(body)}`, 'retry');

  // OpenRouter sends a failure during generation as HTTP 200, with the real status inside.
  const innerStatus = Number(at(error, 'code'));
  const meant = isOk ? (innerStatus >= 400 && innerStatus < 600 ? innerStatus : 500) : status;
  const evidence = JSON.stringify(error ?? parsed) ?? '';
  const said = excerpt(at(error, 'message') ?? error ?? at(parsed, 'message') ?? at(parsed, 'detail') ?? parsed);
  const message = `${isOk ? 'an error inside ' : ''}HTTP ${status}${said && `: ${said}`}`;

  const cause = fatalCause(meant, evidence, keyAdvice);
  if (cause) return new Failure(`${cause} (${message})`, 'stop', { isFree: true });
  const remedy = remedyFor(meant, evidence, headers['x-should-retry']);
  return new Failure(message, remedy, { retryAfterMs: retryAfter(headers), isFree: !isOk && status !== 504 });
}

/** Reads what the AI SDK, `fetch` or a caller's own function threw. */
export function diagnoseError(error: unknown, keyAdvice: string): Failure {
  if (error instanceof Failure) return error;
  const causes: unknown[] = [];
  for (let cause = error; cause && causes.length < 5; cause = at(cause, 'cause')) causes.push(cause);
  const codes = causes.map((cause) => codeOf(cause) ?? '');
  const root = messageOf(causes.at(-1)) || codes.join(' ').trim();

  if (codes.some((code) => UNREACHABLE.test(code))) {
    return new Failure(`its server cannot be reached (${root})`, 'reconnect', { isFree: true });
  }
  if (codes.some((code) => /CERT|SSL|TLS/.test(code)) || root === 'bad port') {
    return new Failure(`no connection to its server can be made (${excerpt(root)})`, 'stop', { isFree: true });
  }
  if (at(error, 'name') === 'AI_LoadAPIKeyError') return new Failure(root, 'stop', { isFree: true });

  const status = at(error, 'statusCode') ?? at(error, 'status');
  const body = at(error, 'responseBody');
  if (typeof status === 'number' && (status >= 300 || body !== undefined)) {
    const headers = at(error, 'responseHeaders') as HttpReply['headers'];
    return diagnoseReply({ status, headers, body: body ?? messageOf(error) }, keyAdvice);
  }
  const data = at(error, 'data');
  return errorIn(data) ? diagnoseReply({ status: 200, body: data }, keyAdvice) : new Failure(excerpt(root), 'retry');
}

/** The error that a body reports, if any. Gemini wraps it in an array. */
export function errorIn(body: unknown): unknown {
  return at(body, 'error') || at(body, '0.error') || at(body, 'choices.0.error') || undefined;
}

export function excerpt(value: unknown): string {
  const text = (typeof value === 'string' ? value : (JSON.stringify(value) ?? '')).replace(/\s+/g, ' ').trim();
  // Cut between words: half of a key would escape redaction.
  return text.length > MAX_MESSAGE_LENGTH ? text.slice(0, MAX_MESSAGE_LENGTH).replace(/[\w.~+/=-]*$/, '…') : text;
}

function fatalCause(status: number, evidence: string, keyAdvice: string): string | undefined {
  if (status === 402 || NO_CREDIT.test(evidence)) return 'the quota or the credit is used up';
  if (status === 401 || (status === 403 && !FILTERED.test(evidence)) || WRONG_KEY.test(evidence)) {
    return `the key was refused. ${keyAdvice}`;
  }
  if (status < 429 && UNKNOWN_MODEL.test(evidence)) return 'the server does not know this model';
  if (status === 404 || status === 405) return 'the server knows no such model or path. Check the name and the URL';
  if (status === 501) return 'the server does not offer this';
  if (status < 400) return 'the server redirects, and a key never follows a redirect. Give the final URL';
  return undefined;
}

function remedyFor(status: number, evidence: string, shouldRetry: string | undefined): Remedy {
  if (status === 413 || (status < 429 && FILTERED.test(evidence))) return 'skip';
  if (status === 429) return /request too large/i.test(evidence) ? 'skip' : 'wait';
  // Under HTTP 5xx, it is a context that is shared, and that other requests have filled.
  if (TOO_LONG.test(evidence)) return status < 500 ? 'skip' : 'ease';
  if (shouldRetry === 'false') return 'give-up';
  if (status === 503 && /loading/i.test(evidence)) return 'wait';
  if (status === 503 || status === 529) return 'ease';
  return shouldRetry === 'true' || status >= 500 || status === 408 || status === 409 ? 'retry' : 'give-up';
}

function retryAfter({ 'retry-after-ms': exact, 'retry-after': rough }: Record<string, string>): number | undefined {
  const readings = [
    Number(exact || Number.NaN),
    1000 * Number(rough || Number.NaN),
    Date.parse(rough ?? '') - Date.now(),
  ];
  const milliseconds = readings.find(Number.isFinite);
  return milliseconds === undefined ? undefined : Math.max(0, milliseconds);
}
