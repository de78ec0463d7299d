import { InputError, ModelError, messageOf } from '../../errors.js';
import { pack, unpack } from '../../store/packed.js';
import type { Result } from '../model.js';
import { Failure } from '../traffic/failure.js';
import { type Connection, channelOf } from './connection.js';

/** A reply whose coordinator has died is not kept for longer. */
const KEEP_MS = 600_000;
const [TEXT, FLOATS] = [0, 1];

/** A thrown error, as data. With a remedy, it was a Failure. */
export interface Fault extends Partial<Pick<Failure, 'remedy' | 'retryAfterMs' | 'isFree'>> {
  message: string;
  isInput?: boolean;
}

export interface Reply {
  /** The worker's label. */
  worker: string;
  /** What the model has warned of since the worker opened it. */
  notices: string[];
  fault?: Fault;
  results: Result[];
}

export function faultOf(error: unknown, redact: (message: string) => string): Fault {
  const message = redact(messageOf(error));
  if (!(error instanceof Failure)) return { message, isInput: error instanceof InputError };
  return { message, remedy: error.remedy, retryAfterMs: error.retryAfterMs, isFree: error.isFree };
}

/** An error that can end the run names the worker, since that is where the key or the server needs mending. */
export function errorOf({ message, remedy, isInput, ...details }: Fault, worker: string): Error {
  const placed = `on worker ${worker}, ${message}`;
  if (remedy) return new Failure(remedy === 'stop' || remedy === 'reconnect' ? placed : message, remedy, details);
  return isInput ? new InputError(message) : new ModelError(`Worker ${worker}: ${message}`);
}

/**
 * A reply is a list, with a result an item and its floats as bytes. Traces would outgrow what Redis allows one value or
 * one subscriber, so the channel carries the job's id alone.
 */
export async function sendReply({ redis }: Connection, to: string, job: string, reply: Reply): Promise<void> {
  const { results, ...head } = reply;
  const key = replyKey(job);
  const steps = await redis
    .multi()
    .rpush(key, ...[head, ...results].map(toBytes))
    .pexpire(key, KEEP_MS)
    .publish(channelOf('coordinator', to), job)
    .exec();
  for (const [error] of steps ?? []) if (error) throw error;
}

export async function takeReply({ redis }: Connection, job: string): Promise<Reply | undefined> {
  const [items] = await Promise.all([redis.lrangeBuffer(replyKey(job), 0, -1), redis.del(replyKey(job))]);
  const [head, ...results] = items;
  return head && { ...fromBytes<Reply>(head), results: results.map(fromBytes<Result>) };
}

function replyKey(job: string): string {
  return `lacuna:reply:${job}`;
}

function toBytes(value: unknown): Buffer {
  const packed = pack(value);
  const isText = typeof packed === 'string';
  return Buffer.concat([Buffer.of(isText ? TEXT : FLOATS), isText ? Buffer.from(packed) : packed]);
}

function fromBytes<Value>(bytes: Buffer): Value {
  return unpack(bytes[0] === TEXT ? bytes.toString('utf8', 1) : new Uint8Array(bytes.subarray(1)).buffer);
}
