import { chooseAsker } from '../asking/choose-asker.js';
import { openExaminer } from '../asking/examiner.js';
import { InputError } from '../errors.js';
import type { Model } from '../models/model.js';
import { type Job, startRun } from '../runs/job.js';
import type { Run } from '../runs/run.js';
import { countAnswers } from '../store/questions.js';
import { writerKindOf } from '../writing/writers.js';
import { withCauses } from './causes/diagnose.js';
import { checkHeadStart } from './corpus/asked.js';
import { readCorpus, readSuiteSpace } from './corpus/search-space.js';
import { readGraph } from './graph/search-space.js';
import { askOpenBook } from './open-book.js';
import {
  checkerOf,
  checkSources,
  type DiscoverOptions,
  type DiscoverSettings,
  discoverOptions,
  searchWordingsOf,
  wordingsOf,
} from './options.js';
import { defaultPace, servingOf } from './pace.js';
import { noticeDepartures, withPreset } from './preset.js';
import { search } from './search.js';
import type { Examiners } from './steps.js';
import { checkerNote, type DiscoverSummary, summariseDiscovery } from './summary.js';

export const discoverJob: Job<DiscoverSettings, DiscoverSummary> = {
  kind: 'discover',
  schema: discoverOptions,
  summarise: summariseDiscovery,
  async execute(run, settings) {
    checkSources(settings);
    checkHeadStart(settings);
    refuseMismatch(settings);
    noticeDepartures(settings, run);
    const openSpace = await (settings.suite ? readSuiteSpace : settings.graph ? readGraph : readCorpus)(run, settings);
    const examiners = await openExaminers(run, settings);
    const space = await openSpace(examiners);
    const pace = defaultPace(Math.min(settings.budget, space.size), servingOf(settings, examiners.subject));
    const { stepSize = pace.stepSize, overlap = pace.overlap } = settings;
    try {
      const searching = search({
        run,
        space,
        examiners,
        plan: {
          ...settings,
          ...pace,
          stepSize,
          overlap,
          wordings: wordingsOf(settings),
          searchWordings: searchWordingsOf(settings),
          size: settings.suite ? space.size : undefined,
        },
      });
      await withCauses(searching, { run, subject: examiners.subject, settings });
    } finally {
      await space.close();
    }
    if (countAnswers(run.store, run.id) === 0) throw space.explainEmptiness();
    if (settings.openBook && space.retrieve) {
      await askOpenBook(run, examiners.subject, space.retrieve, settings.openBookPassages);
    }
  },
};

/** Searches a corpus or a graph for what a model does not know. */
export function discover(options: DiscoverOptions): Promise<DiscoverSummary> {
  return startRun(discoverJob, withImpliedOptions(options));
}

/** Fills in what follows from other options. */
export function withImpliedOptions(options: DiscoverOptions): DiscoverOptions {
  return withPreset(withSuiteFormat(options));
}

/** A suite's questions, and people's, are for free answers. */
function withSuiteFormat(options: DiscoverOptions): DiscoverOptions {
  const isOpen = (options.suite ?? options.asked) !== undefined && (options.format ?? 'auto') === 'auto';
  return isOpen ? { ...options, format: 'open' } : options;
}

function refuseMismatch({
  graph,
  preset,
  strategy,
  groupBy,
  suspectShare,
  topic,
  openBook,
  seedEntities,
  templates,
  writer,
}: DiscoverSettings): void {
  const forDocuments = {
    '--preset sea': preset,
    '--strategy sea': strategy === 'sea',
    '--topic': topic,
    '--group-by': groupBy,
    '--suspect-share': suspectShare,
    '--open-book': openBook,
    'A writer of your own': !writerKindOf(writer).servesGraphs,
  };
  const forGraph = {
    [`--strategy ${strategy}`]: strategy === 'mcts' || strategy === 'degree',
    '--seed-entities': seedEntities,
    '--templates': templates,
  };
  for (const [flag, isGiven] of Object.entries(graph ? forDocuments : forGraph)) {
    if (isGiven)
      throw new InputError(`${flag} is for ${graph ? 'documents, not for --graph' : 'a graph. Add --graph'}.`);
  }
}

async function openExaminers(run: Run, settings: DiscoverSettings): Promise<Examiners> {
  const subject = await run.model('subject', settings.model);
  const checker = await openChecker(run, settings);
  const examiner = await openExaminer(run, subject, settings);
  return { subject: examiner, checker: checker && { graders: examiner.graders, asker: chooseAsker(checker) } };
}

async function openChecker(run: Run, settings: DiscoverSettings): Promise<Model | undefined> {
  const source = checkerOf(settings);
  if (source === undefined) return undefined;
  const checker = await run.model('checker', source);
  checkerNote(run.store, run.id).set(checker.name);
  return checker;
}
