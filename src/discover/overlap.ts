/** Steps that overlap, and yet act in a fixed order: each runs to its next `yield` when its turn comes. */
export class Pipeline {
  private readonly steps = new Set<AsyncGenerator<void>>();
  private readonly held: (() => void)[] = [];

  get isEmpty(): boolean {
    return this.steps.size === 0;
  }

  add(step: AsyncGenerator<void>): void {
    this.steps.add(step);
  }

  /** Holds work back until the steps next advance, so that its calls go out with those of the newest step. */
  nextRound(): Promise<void> {
    return new Promise((resolve) => this.held.push(resolve));
  }

  beginRound(): void {
    for (const release of this.held.splice(0)) release();
  }

  /** The newest step goes first, so that its calls are under way while the others wait for theirs. */
  async advance(): Promise<void> {
    this.beginRound();
    for (const step of [...this.steps].reverse()) if ((await step.next()).done) this.steps.delete(step);
  }

  async finish(): Promise<void> {
    while (!this.isEmpty) await this.advance();
  }
}

/** Work that goes on beside the loop. */
export class Background {
  private readonly tasks: Promise<unknown>[] = [];
  private readonly failures: unknown[] = [];

  add<Result>(task: Promise<Result>): Promise<Result> {
    this.tasks.push(task.catch((error) => this.failures.push(error)));
    return task;
  }

  throwIfFailed(): void {
    if (this.failures.length > 0) throw this.failures[0];
  }

  async settled(): Promise<void> {
    await Promise.all(this.tasks);
  }
}
