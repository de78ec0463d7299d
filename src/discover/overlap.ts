/** Steps that overlap, and yet act in a fixed order: each runs to its next `yield` when its turn comes. */
export class Pipeline {
  private readonly steps = new Set<AsyncGenerator<void>>();

  get isEmpty(): boolean {
    return this.steps.size === 0;
  }

  add(step: AsyncGenerator<void>): void {
    this.steps.add(step);
  }

  /** The newest step goes first, so that its calls are under way while the others wait for theirs. */
  async advance(): Promise<void> {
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
