import type { DocumentIndex } from '../../corpus/document-index.js';
import { groupBy } from '../../lists.js';
import type { Cause } from '../causes/cause.js';
import type { Features } from './text-features.js';
import type { WordIndex } from './word-index.js';

/** What the answers so far say of a document or a folder. */
interface Tally {
  answers: number;
  /** By how much they were worse than expected. */
  excess: number;
  notRetrieved: number;
  outdated: number;
  /** Of its answers, those that named any document. */
  sourced: number;
  /** Whether any reply, right or wrong, has named it or a document in it. */
  isCited: boolean;
  /** Its share of the corpus's passages. */
  share: number;
}

interface Place {
  own: Tally;
  /** Of the documents that have this one among their nearest. */
  around: Tally;
  /** Outermost first. */
  folders: Tally[];
  neighbours?: string[];
}

export interface Finding {
  excess: number;
  cause?: Cause;
  /** The documents that the reply named. */
  cited: ReadonlySet<string>;
}

const NEIGHBOURS = 10;
/** Widens the prior on the weight of nearby evidence, which can be of any strength up to decisive. */
const EVIDENCE_SCALE = 8;
/** Deeper folders share the weights of this level. */
const LEVELS = 3;

/** What a search has learned of each document and of every folder on its path, as features. */
export class Places {
  private readonly places = new Map<string, Place>();
  private readonly folders = new Map<string, Tally>();
  private readonly folderShares = new Map<string, number>();
  private citations = 0;

  /** `foldersOf` gives the folders on a document's path, outermost first. */
  constructor(
    private readonly index: DocumentIndex,
    words: WordIndex,
    private readonly foldersOf: (document: string) => string[],
  ) {
    for (const [document, own] of groupBy(words.passages, (passage) => passage.document)) {
      for (const folder of foldersOf(document)) {
        this.folderShares.set(folder, (this.folderShares.get(folder) ?? 0) + own.length / words.passages.length);
      }
    }
  }

  observe(document: string, { excess, cause, cited }: Finding): void {
    const { own, folders } = this.placeOf(document);
    for (const tally of [own, ...folders, ...this.neighboursOf(document).map((id) => this.placeOf(id).around)]) {
      tally.answers++;
      tally.excess += excess;
      tally.sourced += Number(cited.size > 0);
      tally.notRetrieved += Number(cause === 'not-retrieved' && !cited.has(document));
      tally.outdated += Number(cause === 'outdated-source');
    }
    this.citations += cited.size;
    for (const place of [...cited].map((id) => this.placeOf(id))) {
      for (const tally of [place.own, ...place.folders]) tally.isCited = true;
    }
  }

  neighboursOf(document: string): string[] {
    const place = this.placeOf(document);
    place.neighbours ??= this.index.relatedDocuments(document, NEIGHBOURS);
    return place.neighbours;
  }

  isOutdated(document: string): boolean {
    return this.placeOf(document).own.outdated > 0;
  }

  /** Those that are 0 are left out. An old copy differs from its page mostly in its numbers. */
  featuresOf(document: string, hasNumber: boolean): Features {
    const { own, around, folders } = this.placeOf(document);
    const features: Features = {};
    const add = (name: string, value: number): void => {
      if (value !== 0) features[name] = (features[name] ?? 0) + value;
    };
    const shrunk = (total: number, { answers }: Tally): number => total / (answers + 2);
    add('excess in the document', EVIDENCE_SCALE * shrunk(own.excess, own));
    add('excess around it', EVIDENCE_SCALE * shrunk(around.excess, around));
    add('not retrieved in the document', 4 * shrunk(own.notRetrieved, own));
    add('document never cited', 4 * this.silenceOf(own));
    add('outdated page', hasNumber ? 8 * shrunk(own.outdated, own) : 0);
    for (const [depth, folder] of folders.entries()) {
      add(`excess in the folder of level ${Math.min(LEVELS, depth + 1)}`, 4 * shrunk(folder.excess, folder));
    }
    const most = (of: (folder: Tally) => number): number => Math.max(0, ...folders.map(of));
    add('not retrieved in a folder', 4 * most((folder) => shrunk(folder.notRetrieved, folder)));
    add('folder never cited', 6 * most((folder) => this.silenceOf(folder)));
    return features;
  }

  /** From 0 to 1: how surprising it is that no reply has named it, after its own questions and by its size. */
  private silenceOf({ isCited, sourced, share }: Tally): number {
    const expected = sourced + (share * this.citations) / 2;
    return isCited ? 0 : expected ** 2 / (expected ** 2 + 4);
  }

  private placeOf(document: string): Place {
    let place = this.places.get(document);
    if (!place) {
      const folders = this.foldersOf(document).map((folder) => {
        if (!this.folders.has(folder)) this.folders.set(folder, emptyTally(this.folderShares.get(folder)));
        return this.folders.get(folder)!;
      });
      place = { own: emptyTally(), around: emptyTally(), folders };
      this.places.set(document, place);
    }
    return place;
  }
}

function emptyTally(share = 0): Tally {
  return { answers: 0, excess: 0, notRetrieved: 0, outdated: 0, sourced: 0, isCited: false, share };
}
