import { z } from 'zod';
import { countOption, flag, group, shareOption, twoWayToggle } from '../../options.js';
import { askedOption } from '../../writing/options.js';
import { PRUNINGS } from './error-graph.js';

export const headStartOptions = z.object(
  group('Your own failures', {
    asked: flag(askedOption, '<files...>', "ask people's questions first, from lists and chat logs"),
    startFrom: flag(z.string().min(1).optional(), '<run>', 'begin near the misses of this eval or search'),
  }),
);

/** With a free writer. In a large corpus each passage is dear to write for, since little of what it needs is in memory. */
const CANDIDATES = { usual: 16, inLargeCorpus: 8 };
const LARGE_CORPUS = 100_000;

export const guidedOptions = z.object(
  group('The guided strategy', {
    exploration: flag(z.number().min(0).default(0.5), '<x>', 'the weight of doubt beside predicted error'),
    candidates: flag(
      z.number().min(1).max(100).optional(),
      '<n>',
      `probes written for each that is asked (default: ${CANDIDATES.usual}, fewer in a large corpus, 1 if paid)`,
    ),
    perDocument: flag(
      countOption.optional(),
      '<n>',
      'the most probes of one document (default: 4, more in a small corpus)',
    ),
  }),
);

export function candidatesOf(
  { candidates }: { candidates?: number },
  { isFree, corpus }: { isFree: boolean; corpus: { passageCount: number } },
): number {
  if (candidates !== undefined) return candidates;
  if (!isFree) return 1;
  return corpus.passageCount > LARGE_CORPUS ? CANDIDATES.inLargeCorpus : CANDIDATES.usual;
}

export const seaOptions = z.object(
  group('The sea strategy', {
    seaStart: flag(z.enum(['spread', 'random']).default('spread'), '<how>', 'how the first batch lies over topics'),
    seaBatch: flag(countOption.default(40), '<n>', 'the most passages in a batch'),
    seaError: flag(
      z.enum(['first', 'all']).default('first'),
      '<wordings>',
      "the wordings of each question that are asked for a passage's error",
    ),
    seaSourceThreshold: flag(shareOption.default(0.5), '<x>', 'the error above which a passage is a source'),
    seaPrune: flag(z.enum(PRUNINGS).default('cumulative'), '<how>', 'how sources are pruned'),
    seaPruneThreshold: flag(shareOption.default(0.5), '<x>', 'the error under which a source is pruned'),
    seaRevive: twoWayToggle('go on with the best pruned sources when the others run out (default: yes)'),
    seaDocuments: flag(
      countOption.optional(),
      '<n>',
      'documents retrieved for a source (default: 50, fewer in a small corpus)',
    ),
    seaPassages: flag(
      countOption.optional(),
      '<n>',
      'passages retrieved from them (default: 10, fewer in a small corpus)',
    ),
    seaQuery: flag(z.enum(['passage', 'question', 'statement']).default('passage'), '<what>', 'what retrieves them'),
  }),
);
