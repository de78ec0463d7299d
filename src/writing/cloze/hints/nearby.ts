import { isNumeric } from '../../../english/mention.js';
import { numberIn } from '../../../english/numbers.js';
import { sum } from '../../../stats/sums.js';
import type { Neighbour } from '../article.js';
import { isYear } from '../clozes.js';
import { usualYearGap } from '../number-distractors.js';
import { passagesWith } from '../postings.js';
import type { Blanked, Context, Features } from './blanked.js';

const PRESUMED_MENTIONS = 0.3;
/** How often one of a year's three distractors lies one, two and three gaps from it, on either side. */
const RIVALS = [3 / 12, 2 / 12, 1 / 12];

/** What documents on the same topic say. A model can guess an answer that is usual for its topic. */
export function nearbyHints({ blank }: Blanked, { article, passage, survey }: Context): Features {
  const neighbours = article.neighbours();
  const holding = (phrase: string): number => neighbours.filter(({ text }) => text.includes(phrase)).length;
  const hints = { titleNearby: Math.log1p(holding(article.topic.aliases[0] ?? article.topic.name)) };
  if (isNumeric(blank) && !isYear(blank)) return hints;

  const elsewhere = passagesWith(blank.text, survey.postings).filter((at) => survey.documents[at] !== passage.document);
  const share = (elsewhere.length + 0.5) / survey.documents.length;
  const expected = sum(neighbours.map(({ passages }) => Math.min(1, share * passages)));
  return {
    ...hints,
    answerNearby: Math.log((holding(blank.text) + 0.5) / (expected + 0.5)),
    ...(isYear(blank) && { usualPeriod: peakAt(numberIn(blank.text), neighbours, survey.latestYear) }),
  };
}

/** How much more the neighbours speak of this year's period than of those around it, as a logarithm. */
function peakAt(year: number, neighbours: readonly Neighbour[], latestYear: number): number {
  const gap = usualYearGap(latestYear - year);
  const mentions = (centre: number): number => {
    let total = PRESUMED_MENTIONS;
    for (const [rank, { years }] of neighbours.entries()) {
      // Nearer documents count for more, and one that is full of years for no more than another.
      const weight = 10 / Math.sqrt(1 + rank) / Math.max(5, years().length);
      for (const other of years()) {
        const gaps = Math.abs(other - centre) / gap;
        if (gaps < 2) total += weight * Math.exp(-2 * gaps ** 2);
      }
    }
    return total;
  };
  const around = RIVALS.map((share, at) => share * (mentions(year - (at + 1) * gap) + mentions(year + (at + 1) * gap)));
  return 2 * Math.log(mentions(year) / sum(around));
}
