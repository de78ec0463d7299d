import type { Section } from '../document.js';
import { isBackMatter, isNavigationHeading } from './back-matter.js';
import { type Block, HOLE } from './outline.js';
import { lastSentence, splitParagraph, withoutHoles } from './paragraphs.js';

const USUAL_LIST = 800;
const LONGEST_LEAD_IN = 200;
/** A lead-in whose code, picture or links were left out. */
const DANGLING = /^([^.!?\n]{0,80}:|.{0,20},)$/;

/** Paragraph-sized sections under their headings, without reference lists. */
export function toSections(blocks: readonly Block[]): Section[] {
  const sections: Section[] = [];
  let path: { level: number; text: string }[] = [];
  let headings: string[] = [];
  for (const block of blocks) {
    if (block.kind === 'heading') {
      path = [...path.filter((heading) => heading.level < block.level && !isNavigationHeading(heading.text)), block];
      headings = path.map((heading) => heading.text.replaceAll(HOLE, '').trim()).filter(Boolean);
      continue;
    }
    const texts = (block.kind === 'list' ? block.items : [block.text])
      .map(withoutHoles)
      .filter((text) => /\p{L}/u.test(text) && !isBackMatter(headings, block.kind, text));
    const previous = sections.at(-1);
    const isIntroduced = block.kind === 'list' && previous?.headings === headings && /[:：]$/.test(previous.text);
    const groups = groupItems(texts, isIntroduced ? sections.pop()!.text : undefined);
    for (const text of groups.flatMap(splitParagraph)) sections.push({ headings, text });
  }
  return sections.filter(({ text }) => !DANGLING.test(text));
}

/** Short items share a section, one to a line, and each section starts with the sentence that introduced the list. */
function groupItems(items: readonly string[], leadIn: string | undefined): string[] {
  const reminder = leadIn && lastSentence(leadIn.slice(leadIn.lastIndexOf('\n') + 1));
  const groups = leadIn ? [leadIn] : [];
  for (const [index, item] of items.entries()) {
    const group = groups.at(-1);
    if (group && (index === 0 || group.length + item.length <= USUAL_LIST))
      groups[groups.length - 1] = `${group}\n${item}`;
    else groups.push(reminder && reminder.length <= LONGEST_LEAD_IN ? `${reminder}\n${item}` : item);
  }
  return groups;
}
