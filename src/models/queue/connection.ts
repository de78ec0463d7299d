import { randomUUID } from 'node:crypto';
import { Redis } from 'ioredis';
import { ModelError, messageOf, throwIfInterrupted } from '../../errors.js';
import type { Watcher } from '../../progress.js';
import { HIDDEN } from '../secrets.js';
import type { QueueAddress } from './address.js';

const CONNECT_MS = 10_000;
/** A server that is silent for this long is given up. It is longer than any wait that BullMQ blocks for. */
const SILENCE_MS = 60_000;

/** A channel for each connection. Redis ends a subscription with its socket, so it also shows who is still there. */
export function channelOf(side: Side, id: string): string {
  return `lacuna:${side}:${id}`;
}

type Side = 'worker' | 'coordinator';

/**
 * One stay on Redis, under an id of its own. It never reconnects, since a client that does sends commands twice. Whoever
 * loses it makes a new one, and nothing that was addressed to the old id is served.
 */
export class Connection {
  readonly id = randomUUID();
  readonly redis: Redis;
  private readonly listener: Redis;
  private readonly ending = new AbortController();
  private cause: unknown;

  private constructor(private readonly address: QueueAddress) {
    const { host, port, db, hasTls, username, password } = address;
    this.redis = new Redis({
      ...{ host, port, db, username, password },
      // A TLS server name cannot be an IP address.
      tls: hasTls ? { servername: /[a-z]$/i.test(host) && !host.includes(':') ? host : undefined } : undefined,
      protocol: 2,
      lazyConnect: true,
      retryStrategy: null,
      maxRetriesPerRequest: null,
      commandTimeout: SILENCE_MS,
      disconnectTimeout: 100,
    });
    this.listener = this.redis.duplicate();
    for (const client of [this.redis, this.listener]) {
      client.on('error', (error) => this.close(error)).on('end', () => this.close());
    }
  }

  static async open(address: QueueAddress, side: Side, { signal }: Watcher = {}): Promise<Connection> {
    throwIfInterrupted(signal);
    const connection = new Connection(address);
    const giveUp = (): void => connection.close(new Error('no answer'));
    const timer = setTimeout(giveUp, CONNECT_MS);
    signal?.addEventListener('abort', giveUp);
    try {
      await connection.redis.connect();
      // A server that is full, or a replica, would otherwise look like one without workers.
      await connection.redis.set('lacuna:writable', '', 'PX', 1);
      await connection.listener.subscribe(channelOf(side, connection.id));
      return connection;
    } catch (error) {
      connection.close(error);
      throwIfInterrupted(signal);
      throw new ModelError(connection.explain());
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', giveUp);
    }
  }

  /** Aborted when the connection is lost or closed. */
  get signal(): AbortSignal {
    return this.ending.signal;
  }

  onMessage(listener: (message: string) => void): void {
    this.listener.on('message', (_channel, message) => listener(message));
  }

  /** The first cause is the one that is kept. */
  close(cause: unknown = new Error('the connection was closed')): void {
    if (this.signal.aborted) return;
    this.cause = cause;
    this.redis.disconnect();
    this.listener.disconnect();
    this.ending.abort();
  }

  /** Why it ended, and what to do. */
  explain(): string {
    const { shown, password } = this.address;
    // When every address of a name is refused, the error has a code and no message.
    const said = messageOf(this.cause) || String(Object(this.cause).code);
    const cause = (password ? said.replaceAll(password, HIDDEN) : said).slice(0, 200).replace(/\.$/, '');
    if (/^(NOAUTH|WRONGPASS)/.test(said))
      return `The queue at ${shown} refused the login. Check the password in --queue.`;
    if (/^(OOM|MISCONF|NOPERM|READONLY|ERR)/.test(said)) return `The queue at ${shown} refuses to work (${cause}).`;
    if (/RESP type|Protocol error/.test(said)) return `The server at ${shown} is not Redis or Valkey. Check --queue.`;
    return `The queue at ${shown} cannot be reached (${cause}). Start Redis or Valkey there, or check --queue.`;
  }
}
