export type { Conflict, ConflictPlace } from './asking/conflicts.js';
export type { Passage, Structure } from './corpus/document.js';
export type { Cause } from './discover/causes/cause.js';
export type { Fix } from './discover/causes/fixes.js';
export { discover } from './discover/discover.js';
export type { GraphInspection } from './discover/graph/inspect.js';
export { type IndexOptions, type IndexSummary, indexCorpus } from './discover/index-corpus.js';
export { type CorpusInspection, type InspectOptions, inspect } from './discover/inspect.js';
export type { DiscoverOptions } from './discover/options.js';
export type { NoGain } from './discover/prospects.js';
export type { DiscoverSummary, Gap } from './discover/summary.js';
export { InputError, InterruptedError, LacunaError, ModelError } from './errors.js';
export { type CompareOptions, compare } from './evaluate/compare/compare.js';
export type { CompareSummary } from './evaluate/compare/summary.js';
export { evaluate } from './evaluate/evaluate.js';
export type { EvaluateOptions } from './evaluate/options.js';
export type { EvaluateSummary } from './evaluate/summary.js';
export { type GameBooks, type WriteGameBooksOptions, type WrittenGameBooks, writeGameBooks } from './games/book.js';
export { type CheckGamesOptions, checkGames, type GamesCheck } from './games/check.js';
export { type ExportedGames, type ExportGamesOptions, exportGames } from './games/export.js';
export { type GameDomainFromGraphOptions, type GraphGameDomain, gameDomainFromGraph } from './games/from-graph.js';
export { type GeneratedGames, type GenerateGamesOptions, generateGames } from './games/generate.js';
export { type PlayedGames, type PlayGamesOptions, playGames } from './games/play.js';
export { type ProposedGameDomains, type ProposeGameDomainsOptions, proposeGameDomains } from './games/propose.js';
export { type ScoredGames, type ScoreGamesOptions, scoreGames } from './games/score.js';
export { type SolvedTask, type SolveGamesOptions, solveGames } from './games/solve.js';
export type { Gradable, Grader } from './grading/grader.js';
export { type Dismissed, type DismissOptions, dismiss, dismissals } from './history/dismiss.js';
export { type Diagnosis, type DoctorOptions, doctor } from './history/doctor.js';
export { type EstimateOptions, estimate } from './history/estimate.js';
export { type NamedRun, type ResumeOptions, resume, runs, show } from './history/history.js';
export { type InitOptions, type InitSummary, init } from './history/init.js';
export type { RunSummary } from './history/jobs.js';
export { type RegradeOptions, type RegradeSummary, regrade } from './history/regrade.js';
export { type ReportOptions, report } from './history/report.js';
export type {
  Embedding,
  GenerateRequest,
  Generation,
  ScoreRequest,
  Scores,
  Trace,
  TraceRequest,
} from './models/model.js';
export type { Message, Prompt } from './models/prompt.js';
export { type WorkerOptions, type WorkerSummary, worker } from './models/queue/worker.js';
export type { CustomModel, ModelFunction, ModelSource, SdkModel } from './models/source.js';
export type { RunUsage, Usage } from './models/usage.js';
export { type OodBenchOptions, oodBench } from './ood/bench/bench.js';
export type { OodBenchSummary, OodResult } from './ood/bench/summary.js';
export { type Detector, type DetectorOptions, loadDetector, type OodVerdict } from './ood/detector.js';
export { type OodFitOptions, type OodFitSummary, oodFit } from './ood/fit.js';
export type { OodMethod } from './ood/methods/names.js';
export { type OodScoreOptions, oodScore, type ScoredInput } from './ood/score.js';
export type { Progress, Watcher } from './progress.js';
export type { QuestionsOptions } from './questions/options.js';
export { questions } from './questions/questions.js';
export type { QuestionsSummary } from './questions/summary.js';
export type { Dismissal } from './record/dismissal.js';
export type { Fact, Origin, Place, Triple } from './record/fact.js';
export type { Grade, Grading } from './record/grade.js';
export type { Outcome } from './record/outcome.js';
export type { Probe, Versioned } from './record/probe.js';
export type { Purpose, Question } from './record/question.js';
export type { QuestionType } from './record/question-type.js';
export type { Response } from './record/response.js';
export type { Wording } from './record/wording.js';
export type { RepairOptions } from './repair/options.js';
export { repair } from './repair/repair.js';
export type { RepairSummary } from './repair/summary.js';
export type { ExportAnswersOptions } from './report/export.js';
export { type Exported, type ExportOptions, exportAnswers, exportRun } from './report/export.js';
export type { ExportedAnswer } from './report/exports/answers.js';
export { type ReviewOptions, type ReviewPage, type ReviewSummary, review } from './review/review.js';
export type { Estimate } from './runs/estimate.js';
export type { RunOptions } from './runs/job.js';
export type { Rate } from './stats/rate.js';
export type { RunStatus, StoredRun } from './store/runs.js';
export type { DraftWording, DroppedDraft, ProbeDraft, Revision, Writer } from './writing/writer.js';
