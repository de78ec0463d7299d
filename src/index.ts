export { InputError, InterruptedError, LacunaError, ModelError } from './errors.js';
export { type NamedRun, type ResumeOptions, resume, runs, show } from './history/history.js';
export type { RunSummary } from './history/jobs.js';
export type {
  Embedding,
  GenerateRequest,
  Generation,
  Message,
  Prompt,
  ScoreRequest,
  Scores,
  Trace,
  TraceRequest,
} from './models/model.js';
export type { CustomModel, ModelSource } from './models/source.js';
export type { Usage } from './models/usage.js';
export type { Outcome } from './probes/outcome.js';
export type { Progress } from './progress.js';
export type { RunOptions } from './runs/job.js';
export type { Rate } from './stats/rate.js';
export type { RunStatus, StoredRun } from './store/runs.js';
