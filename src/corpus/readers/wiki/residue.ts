import { HOLE } from '../outline.js';

const ASIDE = / ?\(((?:[^()\n]|\([^()\n]{0,200}\)){0,1000})\)/g;

/** Tidies what is left where a template showed a sound or a foreign spelling: `Aristotle (; 384 – 322 BC)`. */
export function tidyResidue(text: string): string {
  return text.replace(ASIDE, tidyAside).replace(/ (?=[,.;](?: |$))|(?<=[.,])\[\d+\]/gm, '');
}

/** An aside is worth less than its sentence, so only the parts of it that have a hole go. */
function tidyAside(whole: string, raw: string): string {
  const inside = raw.replace(ASIDE, tidyAside);
  if (inside.trim() && !inside.includes(HOLE) && !/^[\s,;]|[\s,;:]$/.test(inside))
    return whole.replace(raw, () => inside);
  const parts = inside.split(';').map((part) => part.replace(/^([\s,]|or\b)+|[\s,]+$/g, ''));
  const kept = parts.filter((part) => part && !part.includes(HOLE) && !/^–|(:|–|pronounced)$/.test(part));
  return kept.length > 0 ? ` (${kept.join('; ')})` : '';
}
