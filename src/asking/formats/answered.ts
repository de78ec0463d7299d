// Replies that have given their answer, as `GenerateRequest.enough`. The answer has to open the reply and end its
// paragraph. A reply that reasons first may still change its mind, and so is never stopped.

const OPENING = String.raw`\s*\**Answer\**:\**[ \t]*`;
const PARAGRAPH_END = String.raw`[ \t]*\n[ \t]*\n`;
/** "Answer: let me see" has given none, and "Answer: there are two:" has more to come. */
const PUTTING_OFF = String.raw`(?![^\n]*\b(?:[Ll]et|[Hh]mm+|[Ww]ait|[Tt]hink\w*|[Ss]teps?|below|follow\w*)\b)`;
const FEW_WORDS = String.raw`(?:[^\s]+ ){0,11}[^\s]*[^\s:,;?…*]\**`;

export const GAVE_LETTER = String.raw`${OPENING}[A-Z](?:[.)](?: [^\n]+)?)?\**${PARAGRAPH_END}`;
export const GAVE_WORDS = `${OPENING}${PUTTING_OFF}${FEW_WORDS}${PARAGRAPH_END}`;
