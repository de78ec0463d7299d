import type { Library, Passage } from '../../corpus/document.js';
import { isEnglish } from '../../english/words.js';
import { breathe } from '../../progress.js';
import { BLANK } from '../../record/wording.js';
import { Random } from '../../stats/random.js';
import type { DraftWording, ProbeDraft, Writer } from '../writer.js';
import { articleReader } from './article.js';
import { type Cloze, clozesOf, type Setting } from './clozes.js';
import type { Stem } from './cut.js';
import { featuresOf } from './features.js';
import { distractorsFor } from './options.js';
import { buildPools, type Pools } from './pools.js';
import { secondStem } from './second-stem.js';
import { type Survey, surveyLibrary } from './survey.js';

const PASSAGES_PER_BREATH = 50;

/**
 * Makes probes with no model, by blanking a name, date, quantity or term in a sentence that can stand alone. Another
 * `draw` gives the same facts with distractors that are drawn afresh.
 */
export function clozeWriter(library: Library, draw = ''): Writer {
  const articleOf = articleReader(library);
  let corpus: { survey: Survey; pools: Pools } | undefined;
  return {
    name: 'cloze',
    version: '3',
    isFree: true,
    async write(passages, watcher) {
      if (!corpus) {
        const survey = await surveyLibrary(library, watcher);
        corpus = { survey, pools: buildPools(survey) };
      }
      const written: (ProbeDraft | string)[][] = [];
      for (const passage of passages) {
        if (written.length % PASSAGES_PER_BREATH === 0) await breathe(watcher.signal);
        const article = articleOf(passage);
        written.push(writePassage({ ...corpus, article, passage, title: shownTitle(passage) }, draw));
      }
      return written;
    },
  };
}

/** Each candidate's probe, or the reason why it was dropped. */
function writePassage(setting: Setting, draw: string): (ProbeDraft | string)[] {
  const { article, passage } = setting;
  if (!isEnglish(passage.text)) return ['the passage is not in English, the only language that the cloze writer reads'];
  const asked = new Set<string>();
  const results = article.linesOf(passage).flatMap((line) =>
    clozesOf(line, setting).map((cloze) => {
      if (typeof cloze === 'string') return cloze;
      if (asked.has(cloze.blank.text)) return 'the passage has a probe with this answer';
      const probe = writeProbe(cloze, setting, draw);
      if (typeof probe !== 'string') asked.add(cloze.blank.text);
      return probe;
    }),
  );
  return results.length > 0 ? results : ['the passage has no name, date, quantity or term'];
}

function writeProbe(cloze: Cloze, setting: Setting, draw: string): ProbeDraft | string {
  const { passage, title } = setting;
  const { blank, statement, sentence } = cloze;
  const second = secondStem(cloze, setting);
  if (!second) return 'there is no second stem to confirm with';
  const random = new Random(passage.key + draw, statement.before, blank.text);
  const distractors = distractorsFor(cloze, second, setting, random);
  if (!distractors) return 'there are too few fair distractors';

  const word = ({ before, after }: Stem, wrong: string[]): DraftWording => {
    const options = random.shuffle([blank.text, ...wrong]);
    const cloze = { before: title ? `${title}\n${before}` : before, after };
    return { question: `${cloze.before}${BLANK}${after}`, options, cloze };
  };
  return {
    kind: blank.kind,
    answer: blank.text,
    evidence: sentence.quotation,
    wordings: [word(statement, distractors[0])],
    confirmation: word(second, distractors[1]),
    features: featuresOf(cloze, setting),
  };
}

/** The document's title and the two nearest headings: the others cost tokens and seldom say more. */
export function shownTitle({ titlePath }: Passage): string {
  const [title, ...headings] = new Set(titlePath);
  return [title, ...headings.slice(-2)].filter(Boolean).join(' > ');
}
