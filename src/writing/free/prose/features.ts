import { featuresOf } from '../../cloze/features.js';
import type { Context } from '../../cloze/hints/blanked.js';
import type { ProbeDraft } from '../../writer.js';
import type { ProseDraft } from './drafts.js';

/** The hints that a blank in the same statement would give the guided search. */
export function withFeatures(
  { draft, candidate: { kind, type } }: ProseDraft,
  setting: Omit<Context, 'title'>,
): ProbeDraft {
  const statement = (draft.confirmation ?? draft.wordings[0]).cloze ?? {
    before: draft.wordings[0].question,
    after: '',
  };
  const blank = { text: draft.answer, kind, type };
  return { ...draft, features: featuresOf({ blank, statement }, { ...setting, title: '' }) };
}
