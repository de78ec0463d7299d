import { setTimeout as sleep } from 'node:timers/promises';
import { ModelError, messageOf, throwIfInterrupted } from '../../errors.js';
import type { Watcher } from '../../progress.js';
import { sum } from '../../stats/sums.js';
import { Failure } from '../traffic/failure.js';
import type { QueueAddress } from './address.js';
import { describeAbsence, offersFor, type Wish } from './choose.js';
import { Connection } from './connection.js';
import { type Order, Outbox } from './outbox.js';
import type { Reply } from './reply.js';
import { type Member, type Offer, queueOf, readRoster } from './roster.js';

export const ROLL_CALL_MS = 250;

interface Terms extends Pick<Watcher, 'onNotice'> {
  address: QueueAddress;
  wish: Wish;
  offer: Offer;
  /** How long a call waits when there is no worker, or no Redis. */
  waitSeconds: number;
}

/** The workers that serve one model, as they come and go. It reconnects to Redis for as long as it is open. */
export class Crew {
  /** How many calls they take at once. */
  places = 0;
  private outbox: Outbox;
  /** Why there are no places. */
  private absence = '';
  private labels = new Set<string>();
  private readonly strangers = new Set<string>();
  private readonly closing = new AbortController();
  private readonly watching: Promise<void>;

  constructor(
    private connection: Connection,
    members: readonly Member[],
    private readonly terms: Terms,
  ) {
    this.outbox = new Outbox(connection, queueOf(terms.offer));
    this.count(members);
    this.watching = this.watch();
  }

  /** A call that had to wait is thrown back, since its turn under the rate limits has passed. */
  async send(order: Order, signal?: AbortSignal): Promise<Reply> {
    const { waitSeconds } = this.terms;
    const isReady = (): boolean => this.places > 0 && !this.connection.signal.aborted;
    if (isReady()) return this.outbox.send(order);
    for (let waited = 0; !isReady(); waited += ROLL_CALL_MS) {
      throwIfInterrupted(signal);
      if (waited > 1000 * waitSeconds) throw new ModelError(this.places > 0 ? this.connection.explain() : this.absence);
      await sleep(ROLL_CALL_MS);
    }
    throw new Failure('no worker was there', 'resend', { isFree: true });
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.race([this.outbox.withdraw(), sleep(1000, undefined, { ref: false })]);
    this.connection.close();
    await this.watching;
    this.connection.close();
  }

  private async watch(): Promise<void> {
    const { signal } = this.closing;
    while (await sleep(ROLL_CALL_MS, true, { signal }).catch(() => false)) {
      try {
        if (this.connection.signal.aborted) {
          this.lose(this.connection.explain());
          this.connection = await Connection.open(this.terms.address, 'coordinator', { signal });
          this.outbox = new Outbox(this.connection, queueOf(this.terms.offer));
        }
        const readAt = performance.now();
        const members = await readRoster(this.connection);
        this.count(members);
        await this.outbox.audit(members, readAt);
      } catch (error) {
        this.connection.close(error);
        this.lose(error instanceof ModelError ? messageOf(error) : this.connection.explain());
      }
    }
  }

  private count(members: readonly Member[]): void {
    const { address, wish, offer, onNotice } = this.terms;
    const named = offersFor(members, wish);
    const alike = named.filter((other) => queueOf(other) === queueOf(offer));
    for (const { label } of named.filter((other) => !alike.includes(other) && !this.strangers.has(other.label))) {
      this.strangers.add(label);
      onNotice?.(`Worker ${label} serves another model as ${wish.name}, and gets no work from this run.`);
    }
    if (alike.length === 0) {
      this.lose(describeAbsence(members, wish, address));
      return;
    }
    const labels = new Set(alike.map(({ label }) => label));
    for (const label of this.labels) if (!labels.has(label)) onNotice?.(`Worker ${label} has left.`);
    if (this.places === 0)
      onNotice?.(`${wish.name} is served by ${alike.length} worker${alike.length > 1 ? 's' : ''}.`);
    this.labels = labels;
    this.places = sum(alike.map(({ places }) => places));
  }

  private lose(absence: string): void {
    const { onNotice, waitSeconds } = this.terms;
    if (this.places > 0 && !this.closing.signal.aborted) onNotice?.(`${absence}\n${describeWait(waitSeconds)}`);
    this.places = 0;
    this.labels.clear();
    this.absence = absence;
  }
}

export function describeWait(seconds: number): string {
  return `Waiting for up to ${seconds} s (--queue-wait).`;
}
