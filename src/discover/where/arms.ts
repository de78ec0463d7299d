import { dismissedAtStart } from '../../asking/dismissals.js';
import type { Corpus } from '../../corpus/corpus.js';
import type { Probe } from '../../record/probe.js';
import { FIRST_PURPOSES } from '../../record/question.js';
import type { Run } from '../../runs/run.js';
import { Random } from '../../stats/random.js';
import { selectAnswers } from '../../store/questions.js';
import { type Following, type HeadStart, withHeadStart } from '../corpus/head-start.js';
import type { Supply } from '../corpus/supply.js';
import { baselineStrategy } from '../corpus/uniform.js';
import type { DiscoverSettings } from '../options.js';
import { Prospects } from '../prospects.js';
import type { SearchArms, SearchContext, Strategy } from '../strategy.js';
import { Draws } from './draws.js';
import { byDocument, byTheme, type Grouping, partsOf, spotOf } from './groupings.js';
import { suspectShareOf } from './options.js';
import { type Division, divisionsOf, drawnNotes, isWholeNote, partNotes, partWeights, whereNote } from './record.js';
import { SuspectTests } from './suspects.js';
import type { Embedding } from './themes.js';

/** The parts of a run's corpus, and the arms that ask across them. */
export class Where {
  /** That of the latest arms. */
  private supply?: Supply;

  private constructor(
    private readonly run: Run,
    private readonly groupings: readonly Grouping[],
    private readonly divisions: readonly Division[],
    private readonly start: HeadStart,
  ) {}

  /** `given` are the groupings that need no embedding: by field, and by folder. */
  static async open(
    run: Run,
    corpus: Corpus,
    embedding: Embedding,
    given: readonly Grouping[],
    start: HeadStart,
  ): Promise<Where> {
    const themes = (await import('./themes.js')).findThemes(corpus, embedding);
    const groupings = [...given, byTheme(themes), byDocument(corpus)];
    const divisions = divisionsOf(corpus, groupings);
    whereNote(run.store, run.id).set({
      divisions,
      hasHeadStart: start.peoples.length > 0,
      themed: { unit: themes.unit, items: themes.items },
    });
    return new Where(run, groupings, divisions, start);
  }

  arms(
    supply: Supply,
    settings: DiscoverSettings,
    strategyFor: (context: SearchContext & { prospects: Prospects }) => Following,
  ): SearchArms {
    const { run, groupings, start } = this;
    this.supply = supply;
    const sampling = { share: Math.min(1, 1.5 * settings.baselineShare), stratumOf: partsOf.bind(null, groupings) };
    return {
      baseline: (random, quota) => this.noting(baselineStrategy(supply, random, { ...sampling, quota })),
      search: async (context) => {
        const prospects = new Prospects(run, context.budget, () => supply.mostProbes());
        const strategy = strategyFor({ ...context, prospects });
        const tests = new SuspectTests(await withHeadStart(start, strategy, supply, context.random), {
          after: start.peoples.length,
          draws: new Draws(supply, groupings, new Random(run.seed, 'suspects')),
          weights: partWeights(this.divisions),
          partsOf: (probe) => partsOf(groupings, spotOf(probe)),
          drawn: drawnNotes(run.store, run.id),
          // No part is weaker than the rest where nothing is known.
          share: () => (prospects.reason === 'at-chance' ? 0 : suspectShareOf(settings)),
          // A search that asks for coverage loses nothing to a test.
          isCostly: () => settings.suspectShare === undefined && !prospects.reason && strategy.isGaining === true,
        });
        return this.noting(prospects.watching(tests));
      },
    };
  }

  /** Call it however the search ends. */
  close(): void {
    const { run, start } = this;
    // People's questions beside the writer's would tilt the whole.
    const probes = start.isSupplied || start.peoples.length === 0 ? this.supply?.allProbes() : undefined;
    const answers = probes ? selectAnswers(run.store, run.id, { purposes: FIRST_PURPOSES }) : [];
    const [asked, isDismissed] = [new Set(answers.map(({ probe }) => probe.id)), dismissedAtStart(run)];
    isWholeNote(run.store, run.id).set(probes?.every((probe) => asked.has(probe.id) || isDismissed(probe)) ?? false);
  }

  /** Keeps the parts of each probe before it is asked, and of those that another release asked. */
  private noting(strategy: Strategy): Strategy {
    const { store, id } = this.run;
    const notes = partNotes(store, id);
    const note = (probes: readonly { probe: Probe }[]): void =>
      store.transaction(() => {
        for (const { probe } of probes) notes.set(probe.id, partsOf(this.groupings, spotOf(probe)));
      });
    return {
      async propose(count) {
        const proposals = await strategy.propose(count);
        note(proposals);
        return proposals;
      },
      observe(observations) {
        note(observations.filter(({ isProposed }) => !isProposed));
        return strategy.observe(observations);
      },
    };
  }
}
