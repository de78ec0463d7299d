import { HOLE } from '../outline.js';

/** Tidies what is left where a template showed a sound or a foreign spelling: `Aristotle (; 384 – 322 BC)`. */
export function tidyResidue(text: string): string {
  return text.replace(/ ?\(([^()\n]{0,1000})\)/g, tidyAside).replace(/ (?=[,.;](?: |$))/gm, '');
}

/** An aside is worth less than its sentence, so only the parts of it that have a hole go. */
function tidyAside(whole: string, inside: string): string {
  if (inside.trim() && !inside.includes(HOLE) && !/^[\s,;]|[\s,;:]$/.test(inside)) return whole;
  const parts = inside.split(';').map((part) => part.replace(/^([\s,]|or\b)+|[\s,]+$/g, ''));
  const kept = parts.filter((part) => part && !part.includes(HOLE) && !/^–|(:|–|pronounced)$/.test(part));
  return kept.length > 0 ? ` (${kept.join('; ')})` : '';
}
