import type { Progress, Watcher } from '../progress.js';
import { duration, plain } from './format.js';

/** The streams of a command, which tests replace. */
export interface Streams {
  stdin: NodeJS.ReadableStream;
  stdout: Output;
  stderr: Output;
}

type Output = NodeJS.WritableStream & { isTTY?: boolean; columns?: number };

const REDRAW_MS = 100;
const LOG_EVERY_MS = 10_000;
const BAR_WIDTH = 20;

/** Shows progress on stderr: one line that is redrawn in a terminal, and a line now and then in a log. */
export class Terminal {
  private phase = '';
  private start = { time: 0, done: 0 };
  private shownAt = 0;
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
    if (this.hasOpenLine) this.stderr.write('\r\x1b[K');
    this.hasOpenLine = false;
  }

  private progress(progress: Progress): void {
    const now = Date.now();
    const isNewPhase = progress.phase !== this.phase;
    // What a resumed run replays at once says nothing of its speed.
    if (isNewPhase) this.start = { time: now, done: progress.done ?? 0 };
    this.phase = progress.phase;
    if (!isNewPhase && now - this.shownAt < (this.stderr.isTTY ? REDRAW_MS : LOG_EVERY_MS)) return;
    this.shownAt = now;
    const text = plain(this.describe(progress, now));
    if (!this.stderr.isTTY) {
      this.stderr.write(`${text}\n`);
      return;
    }
    this.stderr.write(`\r${text.slice(0, (this.stderr.columns || 80) - 1)}\x1b[K`);
    this.hasOpenLine = true;
  }

  private describe({ phase, done, total, detail }: Progress, now: number): string {
    const parts = [phase];
    if (done !== undefined && total) {
      const filled = Math.round(BAR_WIDTH * Math.min(1, done / total));
      if (this.stderr.isTTY) parts.push('█'.repeat(filled) + '░'.repeat(BAR_WIDTH - filled));
      parts.push(`${done}/${total}`);
      const [elapsed, gained] = [now - this.start.time, done - this.start.done];
      if (gained > 0 && elapsed > 1000 && done < total)
        parts.push(`${duration((elapsed / gained) * (total - done))} left`);
    } else if (done !== undefined) {
      parts.push(String(done));
    }
    return [...parts, detail ?? ''].join('  ').trimEnd();
  }
}
