import type { Answer } from '../../record/answer.js';
import { isMiss } from '../../record/outcome.js';
import type { Cause } from './cause.js';
import { type Citation, citationByName } from './citations.js';
import { diagnoseBySources } from './from-sources.js';
import { DocumentNames } from './names.js';
import type { Pages } from './pages.js';

/** Reads one reply's sources while the search goes on. The causes that a run reports are found later, from all replies. */
export class SourceReader {
  private readonly citations = new Map<string, Citation>();
  private names?: DocumentNames;

  /** `documentWith` finds the document of a source that is only a text. */
  constructor(
    private readonly pages: Pages,
    private readonly documentWith: (text: string) => string | undefined,
  ) {}

  /** The documents that the reply names, and the cause that they suggest for a miss. */
  read(answer: Answer): { cited: Set<string>; cause?: Cause } {
    const cited = new Set(answer.sources?.flatMap((source) => this.citationOf(source).documents));
    const diagnoses = isMiss(answer) && cited.size > 0 && diagnoseBySources([[answer]], this.citations, this.pages);
    return { cited, cause: diagnoses ? diagnoses.get(answer.probe.id)?.cause : undefined };
  }

  private citationOf(source: string): Citation {
    const known = this.citations.get(source);
    if (known) return known;
    this.names ??= new DocumentNames([...this.pages.ids]);
    const citation = citationByName(source.trim(), this.names, this.pages);
    const found = citation.documents.length === 0 && citation.words ? this.documentWith(source) : undefined;
    if (found !== undefined) citation.documents = [found];
    this.citations.set(source, citation);
    return citation;
  }
}
