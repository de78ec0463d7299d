import type { Library, Passage } from '../../corpus/document.js';
import { isEnglish } from '../../english/words.js';
import { memoise } from '../../memo.js';
import { breathe } from '../../progress.js';
import { articleReader } from '../cloze/article.js';
import { type Survey, surveyLibrary } from '../cloze/survey.js';
import { isDraft, type Writer, type Written } from '../writer.js';
import { chooseDrafts } from './prose/choose.js';
import { proseDrafts } from './prose/drafts.js';
import { withFeatures } from './prose/features.js';
import { surroundingsIn } from './prose/surroundings.js';
import { structureReader } from './structure/drafts.js';

const PASSAGES_PER_BREATH = 50;
const MAX_CACHED_DOCUMENTS = 500;
const NOT_ENGLISH = 'the passage is not in English, the only language that the cloze writer reads';

/** Writes questions for free answers with no model: first from a passage's structure, then from its sentences. */
export function freeWriter(library: Library): Writer {
  const fromStructure = structureReader(library);
  const articleOf = articleReader(library);
  const surroundingsOf = memoise(surroundingsIn, MAX_CACHED_DOCUMENTS);
  let survey: Survey | undefined;

  const writePassage = (passage: Passage, survey: Survey): Written[] => {
    if (!isEnglish(passage.text)) return [NOT_ENGLISH];
    const structured = fromStructure(passage);
    const article = articleOf(passage);
    const prose = proseDrafts(passage, surroundingsOf(article)(passage));
    const chosen = chooseDrafts(prose, structured.filter(isDraft)).map((one) =>
      typeof one === 'string' ? one : withFeatures(one, { survey, article, passage }),
    );
    const written = [...structured, ...chosen];
    return written.length > 0 ? written : ['the passage has no sentence or cell to ask about'];
  };

  return {
    name: 'cloze',
    version: '3-open',
    isFree: true,
    async write(passages, watcher) {
      survey ??= await surveyLibrary(library, watcher);
      const written: Written[][] = [];
      for (const passage of passages) {
        if (written.length % PASSAGES_PER_BREATH === 0) await breathe(watcher.signal);
        written.push(writePassage(passage, survey));
      }
      return written;
    },
  };
}
