const INITIAL_LIMIT = 8;
/** Until the server first pushes back, the limit triples with each round of replies. */
const STARTING_GROWTH = 2;
const STEADY_GROWTH = 1 / 8;
/** Shares of the time-out. A server that queues never pushes back, and only its slowness shows that it is full. */
const GROW_BELOW = 1 / 8;
const SHRINK_ABOVE = 1 / 2;

/**
 * How many calls a server is given at once. Each refusal takes away one place rather than half of them, so the limit
 * falls by the share that was refused, and a stray 429 costs little.
 */
export class Concurrency {
  private places = INITIAL_LIMIT;
  private growth = STARTING_GROWTH;

  constructor(private readonly most: () => number) {}

  get limit(): number {
    return Math.floor(Math.min(this.places, this.most()));
  }

  /** `slowness` is the reply's time as a share of the time-out. A limit that holds nothing back does not grow. */
  onReply(slowness: number, isLimiting: boolean): void {
    if (slowness > SHRINK_ABOVE) this.onPushback();
    else if (slowness < GROW_BELOW && isLimiting) this.places = Math.min(this.most(), this.places + this.growth);
  }

  onPushback(): void {
    this.growth = STEADY_GROWTH;
    this.places = Math.max(1, Math.min(this.places, this.most()) - 1);
  }
}
