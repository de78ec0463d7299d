/** An identifier as words: `birthPlace`, `birth_place` and `BIRTH_PLACE` are all "birth place". Acronyms stay. */
export function wordsOf(identifier: string): string {
  const spaced = identifier
    .replace(/_+/g, ' ')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, '$1 $2')
    .trim();
  const isShouted = spaced === spaced.toUpperCase() && !/\d/.test(spaced);
  return isShouted ? spaced.toLowerCase() : spaced.replace(/\p{Lu}\p{Ll}+|\bA\b/gu, (word) => word.toLowerCase());
}

/** The last part of an IRI, decoded. */
export function localName(iri: string): string {
  // Wikipedia's titles may hold a slash, as in "AC/DC".
  const name = /dbpedia\.org\/resource\/(.+)/.exec(iri)?.[1] ?? iri.split(/[/#]/).findLast((part) => part !== '')!;
  try {
    return decodeURIComponent(name ?? iri);
  } catch {
    return name;
  }
}

/** Lower-case words with a space on either side of each, so that `includes` finds whole words only. */
export function plainWords(name: string): string {
  return ` ${name
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}+#]+/gu, ' ')
    .trim()} `;
}
