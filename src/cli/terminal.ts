import type { Progress, Watcher } from '../progress.js';
import { duration, plain } from './format.js';

/** The streams of a command, which tests replace. */
export interface Streams {
  stdin: NodeJS.ReadableStream;
  stdout: Output;
  stderr: Output;
}

type Output = NodeJS.WritableStream & { isTTY?: boolean; columns?: number };

/** The least time between two showings, and how long a change waits for the rest of its burst. */
const PACE_MS = { terminal: { between: 100, wait: 100 }, log: { between: 10_000, wait: 1000 } };
const BAR_WIDTH = 20;

/** Shows progress on stderr: one line that is redrawn in a terminal, and a line now and then in a log. */
export class Terminal {
  private latest: Progress = { phase: '' };
  private start = { time: 0, done: 0 };
  private advancedAt = 0;
  private shownAt = 0;
  private unshown?: { due: number; timer: NodeJS.Timeout };
  private hasOpenLine = false;

  constructor(private readonly stderr: Output) {}

  watcher(signal: AbortSignal): Required<Watcher> {
    return { signal, onProgress: (progress) => this.progress(progress), onNotice: (message) => this.line(message) };
  }

  line(message: string): void {
    this.clear();
    this.stderr.write(`${message.split('\n').map(plain).join('\n')}\n`);
  }

  clear(): void {
    this.dropUnshown();
    if (this.hasOpenLine) this.stderr.write('\r\x1b[K');
    this.hasOpenLine = false;
  }

  private progress(progress: Progress): void {
    const now = Date.now();
    const isNewPhase = progress.phase !== this.latest.phase;
    // What a resumed run replays at once says nothing of its speed.
    if (isNewPhase) this.start = { time: now, done: progress.done ?? 0 };
    if (isNewPhase || progress.done !== this.latest.done) this.advancedAt = now;
    this.latest = progress;
    const { between, wait } = PACE_MS[this.stderr.isTTY ? 'terminal' : 'log'];
    const due = this.unshown?.due ?? Math.max(this.shownAt + between, now + wait);
    // Work that never waits keeps the timer from firing.
    if (isNewPhase || now >= due) this.show();
    else this.unshown ??= { due, timer: setTimeout(() => this.show(), due - now).unref() };
  }

  private dropUnshown(): void {
    clearTimeout(this.unshown?.timer);
    this.unshown = undefined;
  }

  private show(): void {
    this.dropUnshown();
    this.shownAt = Date.now();
    const text = plain(this.describe(this.latest));
    if (!this.stderr.isTTY) {
      this.stderr.write(`${text}\n`);
      return;
    }
    this.stderr.write(`\r${text.slice(0, (this.stderr.columns || 80) - 1)}\x1b[K`);
    this.hasOpenLine = true;
  }

  private describe({ phase, done, total, detail }: Progress): string {
    const parts = [phase];
    if (done !== undefined && total) {
      const filled = Math.round(BAR_WIDTH * Math.min(1, done / total));
      if (this.stderr.isTTY) parts.push('█'.repeat(filled) + '░'.repeat(BAR_WIDTH - filled));
      parts.push(`${done}/${total}`);
      const [elapsed, gained] = [this.advancedAt - this.start.time, done - this.start.done];
      if (gained > 0 && elapsed > 1000 && done < total)
        parts.push(`${duration((elapsed / gained) * (total - done))} left`);
    } else if (done !== undefined) {
      parts.push(String(done));
    }
    return [...parts, detail ?? ''].join('  ').trimEnd();
  }
}
