import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { throwIfInterrupted } from '../../errors.js';
import { breathe, type Watcher } from '../../progress.js';
import { type PlayerCosts, type Problem, solveProblem } from './solution.js';

type Solution = PlayerCosts | null;

/** Solves in so many worker threads, each taking the next problem when it is free. One thread is the caller's own. */
export async function solveAll(problems: readonly Problem[], threads: number, watcher: Watcher): Promise<Solution[]> {
  const { signal, onProgress } = watcher;
  const solutions: Solution[] = [];
  const queue = problems.entries();
  let done = 0;

  async function drain(solve: (problem: Problem) => Promise<Solution>): Promise<void> {
    for (const [index, problem] of queue) {
      solutions[index] = await solve(problem);
      onProgress?.({ phase: 'Solving tasks', done: ++done, total: problems.length });
    }
  }
  async function solveHere(problem: Problem): Promise<Solution> {
    await breathe(signal);
    return solveProblem(problem);
  }
  async function solveIn(worker: Worker, problem: Problem): Promise<Solution> {
    worker.postMessage(problem);
    return (await once(worker, 'message', { signal }))[0];
  }

  const count = threads === 1 ? 0 : Math.min(threads, problems.length);
  const workers = Array.from(
    { length: count },
    () => new Worker(new URL('./worker.js', import.meta.url), { execArgv: [] }),
  );
  try {
    if (count === 0) await drain(solveHere);
    await Promise.all(workers.map((worker) => drain((problem) => solveIn(worker, problem))));
    return solutions;
  } catch (error) {
    throwIfInterrupted(signal);
    throw error;
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
