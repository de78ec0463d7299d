import { HEAD_TYPES } from './lexicon.js';
import type { Survey } from './survey.js';

/** The type of a name that only the corpus's own use of it reveals: an acronym, a tool, an obscure town. */
export function typeInCorpus({ usages, expansions }: Survey, text: string): string | undefined {
  const expansion = expansions.get(text);
  if (expansion !== undefined) {
    const head = HEAD_TYPES.get(expansion.split(' of ')[0]!.split(' ').at(-1)!);
    if (head === undefined) return undefined;
    return /programme|law|treaty/.test(head) ? 'scheme acronym' : 'body acronym';
  }
  const usage = usages.get(text);
  if (!usage || usage.types.size > 0 || usage.cues.size !== 1) return undefined;
  const [type, count] = [...usage.cues][0]!;
  if (type !== 'tool') return count >= usage.mentions / 5 ? type : undefined;
  return count >= Math.max(2, usage.mentions / 20) && usage.definite < usage.mentions / 3 ? type : undefined;
}
