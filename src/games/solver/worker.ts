import { parentPort } from 'node:worker_threads';
import { type Problem, solveProblem } from './solution.js';

parentPort!.on('message', (problem: Problem) => parentPort!.postMessage(solveProblem(problem)));
