import type { Mention } from '../../../english/mention.js';
import type { Setting } from '../clozes.js';

export type Features = Record<string, number>;
export type Context = Omit<Setting, 'pools'>;

/** A statement, and what fills its blank. */
export interface Blanked {
  blank: Pick<Mention, 'text' | 'kind' | 'type'>;
  statement: { before: string; after: string };
}
