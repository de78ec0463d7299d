import { z } from 'zod';
import { pathOption } from '../options.js';

/** What names a corpus, and says how to read it. */
export const corpusOptions = z.object({
  /** Files and folders. */
  paths: z.array(pathOption).min(1, 'name at least one file or folder'),
  /** The fields or columns that hold a document's text, title and id. They are guessed when left out. */
  textField: z.string().optional(),
  titleField: z.string().optional(),
  idField: z.string().optional(),
});

export type CorpusSettings = z.output<typeof corpusOptions>;
