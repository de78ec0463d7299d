import { expect, onTestFinished, test, vi } from 'vitest';
import { Terminal } from './terminal.js';

function setUp(isTTY: boolean) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const written: string[] = [];
  const terminal = new Terminal({ isTTY, write: (text) => written.push(text) });
  const { onProgress } = terminal.watcher(new AbortController().signal);
  const ask = (done: number, detail?: string) => onProgress({ phase: 'Asking', done, total: 400, detail });
  ask(0);
  return { terminal, written, ask };
}

test.each([true, false])(
  'of a burst the end is shown, and its estimate stands until the next (terminal: %s)',
  (isTTY) => {
    const { written, ask } = setUp(isTTY);
    vi.advanceTimersByTime(30_000);
    for (const done of [16, 100, 200]) ask(done);
    vi.advanceTimersByTime(20_000);
    ask(200, 'under way');
    vi.advanceTimersByTime(20_000);
    expect(written.map((text) => /\d+\/400[\w ]*/.exec(text)[0])).toEqual([
      '0/400',
      '200/400  30s left',
      '200/400  30s left  under way',
    ]);
  },
);

test('work that lets no timer fire is shown too, and nothing is drawn after the line is cleared', () => {
  const { terminal, written, ask } = setUp(true);
  for (const done of [1, 2, 3]) {
    vi.setSystemTime(Date.now() + 200);
    ask(done);
  }
  terminal.clear();
  vi.advanceTimersByTime(20_000);
  expect(written.map((text) => /\d+\/400/.exec(text)?.[0])).toEqual(['0/400', '2/400', undefined]);
});
