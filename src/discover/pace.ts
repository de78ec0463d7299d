import type { Examiner } from '../asking/examiner.js';
import { isLocal, isRemote } from '../models/source.js';
import { writerKindOf } from '../writing/writers.js';
import type { DiscoverSettings } from './options.js';

/** How much a search asks at a time. */
export interface Pace {
  /** How many probes the strategy chooses before it sees their results. */
  stepSize: number;
  /** How many earlier steps may be unanswered when a step is chosen. */
  overlap: number;
  /** Has the first step ask the baseline alone, and at least so many of its probes. */
  opening?: number;
  /** Whether the questions that follow a miss wait for the next step's, so that all share a batch. */
  isInRounds?: boolean;
  /** Whether the last steps, which shrink with the budget, share one choice, since each choice waits for the writer. */
  sharesLastChoice?: boolean;
}

/** What answers a search's calls. */
interface Serving {
  /** Whether the subject or the writer is on a server. */
  isHosted: boolean;
  /** Whether each step's probes are written there. A graph's and a suite's never are. */
  waitsForWriter: boolean;
  /** Whether the subject writes its replies on this machine. */
  isDecoding: boolean;
}

/** The published step is 200 questions. A small run takes smaller ones, so that it still makes many. */
const STEPS = { scored: 50, hosted: 16, decoded: 10 };
const STEP_SIZES = { least: 4, most: 200 };
/** A pass of a local model costs about the same for one reply as for 16, and little more is gained beyond 64. */
const DECODED_SIZES = { least: 12, most: 64 };
const DECODED_OPENING = 128;

export function servingOf({ model, writer, graph, suite }: DiscoverSettings, subject: Examiner): Serving {
  const writerModel = writerKindOf(writer).model;
  const hasHostedWriter = writerModel !== undefined && isRemote(writerModel);
  return {
    isHosted: hasHostedWriter || isRemote(model),
    waitsForWriter: hasHostedWriter && !graph && suite === undefined,
    isDecoding: isLocal(model) && subject.isWriting === true,
  };
}

/**
 * A server answers many calls in the time of one, so its steps are larger, and overlap. A local model that writes gets
 * larger steps too, and its search makes up for them by seeing the baseline's answers before it chooses anything.
 */
export function defaultPace(prompts: number, { isHosted, waitsForWriter, isDecoding }: Serving): Pace {
  const sizeFor = (steps: number, { least, most }: typeof STEP_SIZES): number =>
    Math.min(most, Math.max(least, Math.round(prompts / steps)));
  const usual = { stepSize: sizeFor(isHosted ? STEPS.hosted : STEPS.scored, STEP_SIZES), overlap: isHosted ? 1 : 0 };
  // The baseline is asked while the search's first probes are written.
  if (!isDecoding) return waitsForWriter ? { ...usual, opening: 0, sharesLastChoice: true } : usual;
  const stepSize = Math.max(usual.stepSize, sizeFor(STEPS.decoded, DECODED_SIZES));
  return { ...usual, stepSize, opening: DECODED_OPENING, isInRounds: true };
}
