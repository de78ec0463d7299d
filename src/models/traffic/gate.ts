import { Concurrency } from './concurrency.js';
import type { Failure } from './failure.js';
import { type Booking, type RateLimits, Rates } from './rates.js';

export interface GateLimits extends RateLimits {
  concurrency: number;
  timeoutMs: number;
}

interface Waiter {
  tokens: number;
  resolve: (booking: Booking) => void;
  reject: (error: unknown) => void;
}

/** Lets attempts through to one server in order, retries first, as fast as its limits allow. */
export class Gate {
  private readonly concurrency: Concurrency;
  private readonly rates: Rates;
  private readonly fresh = new Map<number, Waiter>();
  private readonly retries: Waiter[] = [];
  private admitted = 0;
  private inFlight = 0;
  /** Requests that were let in and have not ended: in flight, or between two attempts. */
  private begun = 0;
  /**
   * While a Retry-After lasts, a new attempt may only take the place of one that the server went on to answer. So a
   * server that is out of slots stays busy, and one that is out of requests for this minute hears nothing more.
   */
  private hold = { until: 0, places: 0 };
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly limits: GateLimits,
    private readonly halted: AbortSignal,
  ) {
    this.concurrency = new Concurrency(limits.concurrency);
    this.rates = new Rates(limits);
    halted.addEventListener('abort', () => this.admit());
  }

  /** Requests that have not ended. */
  get open(): number {
    return this.begun + this.fresh.size;
  }

  /** Waits for a turn. Rejects with the reason for a halt. */
  enter(tokens: number, isRetry: boolean): Promise<Booking> {
    return new Promise((resolve, reject) => {
      if (isRetry) this.retries.push({ tokens, resolve, reject });
      else this.fresh.set(this.admitted + this.fresh.size, { tokens, resolve, reject });
      this.admit();
    });
  }

  /** The attempt has been answered, unless there is a failure. */
  leave({ time }: Booking, failure?: Failure): void {
    const now = performance.now();
    this.inFlight--;
    if (!failure) this.concurrency.onReply((now - time) / this.limits.timeoutMs, this.open > this.concurrency.limit);
    else if (['wait', 'ease', 'time-out'].includes(failure.remedy)) this.concurrency.onPushback();
    if (failure?.retryAfterMs) {
      this.hold = { until: Math.max(this.hold.until, now + failure.retryAfterMs), places: this.inFlight };
    }
    this.admit();
  }

  /** The request will make no more attempts. */
  end(): void {
    this.begun--;
    this.admit();
  }

  private admit(): void {
    clearTimeout(this.timer);
    if (this.halted.aborted) {
      for (const waiter of [...this.retries.splice(0), ...this.fresh.values()]) waiter.reject(this.halted.reason);
      this.fresh.clear();
      return;
    }
    const { limit } = this.concurrency;
    while (this.inFlight < limit) {
      // A failing server is not handed the whole queue while the first requests wait to retry.
      const waiter = this.retries[0] ?? (this.begun < 2 * limit ? this.fresh.get(this.admitted) : undefined);
      if (!waiter) return;
      const now = performance.now();
      const held = this.inFlight >= this.hold.places ? this.hold.until - now : 0;
      const delay = Math.max(held, this.rates.delay(waiter.tokens, now));
      if (delay > 0) {
        this.timer = setTimeout(() => this.admit(), delay);
        return;
      }
      if (!this.retries.shift()) {
        this.fresh.delete(this.admitted++);
        this.begun++;
      }
      this.inFlight++;
      waiter.resolve(this.rates.book(waiter.tokens, now));
    }
  }
}
