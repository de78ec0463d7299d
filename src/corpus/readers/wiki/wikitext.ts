import { decodeHTML } from 'entities';
import { addItem, type Block, HOLE, raise, squeeze } from '../outline.js';
import { tidyResidue } from './residue.js';
import { expandTemplate } from './templates.js';

const UNREAD_TAGS =
  /<(ref|references|gallery|source|syntaxhighlight|pre|timeline|imagemap|score|table|templatestyles|includeonly|math|chem|ce|hiero)\b[^<>]{0,500}?(?:\/>|>[\s\S]{0,20000}?<\/\1\s*>)/gi;
const OTHER_TAGS =
  /<\/?(?:b|i|u|s|p|em|strong|small|big|sub|span|div|font|center|blockquote|poem|code|tt|var|kbd|cite|abbr|nowiki|noinclude|onlyinclude|section|ref|ul|ol|li|q|ins|del|hr)\b[^<>]{0,500}>/gi;
/** Files, categories and the same article in another language. */
const UNSHOWN_LINK =
  /^\s*(file|image|media|category|datei|bild|kategorie|fichier|catégorie|archivo|categor[ií]a|файл|категория)\s*:|\.(jpe?g|png|svg|gif|og[gv]|tiff?)\s*\|/i;
const LANGUAGE_LINK = /^([a-z]{2,3}(-[a-z]+)*|simple):[^|]*$/;
/** A note that points to another article, or an item that is a link to another site. */
const POINTER = /^:+\s*''|^\*+\s*\[http/;

/** Takes the place of what shows nothing, so that the space after it is not taken for the mark of code. */
const NOTHING = '\u200b';

/** The prose of a MediaWiki page, without its notes, tables, boxes, pictures and code. */
export function parseWikitext(wikitext: string): Block[] {
  if (/^\s*#redirect\b/i.test(wikitext)) return [];
  const untagged = wikitext
    .replace(/<!--[\s\S]*?(-->|$)/g, '')
    .replace(UNREAD_TAGS, (_, name: string) => (/^(math|chem|ce|hiero)$/i.test(name) ? HOLE : ''));
  const untemplated = replaceNested(untagged, /(\{\{)|\}\}/g, expandTemplate);
  const untabled = replaceNested(untemplated, /(^[: \t]*\{\|)|^[ \t]*\|\}/gm, () => '\n');
  const unlinked = replaceNested(untabled, /(\[\[)|\]\](?!\](?!\]))/g, linkLabel);
  // A leading space marks code, and a leading bar what is left of a table that a template opened.
  return toBlocks(unlinked.split('\n').map((line) => (/^[ |!]/.test(line) ? '' : line.replaceAll(NOTHING, '').trim())));
}

function toBlocks(lines: readonly string[]): Block[] {
  const blocks: Block[] = [];
  let paragraph: (Block & { kind: 'paragraph' }) | undefined;
  for (const line of lines) {
    const heading = /^(={1,6})(.+?)\1$/.exec(line) ?? /^(;)([^:]+)$/.exec(line);
    const text = plain(heading?.[2] ?? line.replace(/^[*#:;]+|^-{4,}/, ''));
    const isProse = !heading && /^[^*#:;]/.test(line) && text.replaceAll(HOLE, '').trim() !== '';
    if (!isProse) paragraph = undefined;
    if (heading) blocks.push({ kind: 'heading', level: heading[1] === ';' ? 7 : heading[1]!.length, text });
    else if (paragraph) paragraph.text += ` ${text}`;
    else if (isProse) {
      paragraph = { kind: 'paragraph', text };
      blocks.push(paragraph);
    } else if (/^[*#:;]/.test(line) && !POINTER.test(line)) addItem(blocks, text);
  }
  return blocks;
}

/** Replaces bracketed spans from the inside out, in one pass. The pattern's first group is the opening bracket. */
function replaceNested(text: string, brackets: RegExp, replace: (inside: string) => string): string {
  const open = [''];
  let end = 0;
  for (const match of text.matchAll(brackets)) {
    open[open.length - 1] += text.slice(end, match.index);
    end = match.index + match[0].length;
    if (match[1]) open.push('');
    else if (open.length > 1) {
      const shown = replace(open.pop()!) || NOTHING;
      open[open.length - 1] += shown;
    }
  }
  return open.join(HOLE) + text.slice(end);
}

function linkLabel(inside: string): string {
  if (UNSHOWN_LINK.test(inside) || LANGUAGE_LINK.test(inside)) return '';
  const bar = inside.indexOf('|');
  if (bar < 0) return inside.replace(/^:/, '');
  // `[[Mercury (planet)|]]` shows "Mercury".
  return inside.slice(bar + 1) || inside.slice(0, bar).replace(/ \(.*/, '');
}

function plain(markup: string): string {
  const text = markup
    .replace(/\[(?:https?:)?\/\/[^\s[\]]{1,2000}(?: ([^[\]]{0,500}))?\]/g, '$1')
    .replace(OTHER_TAGS, '')
    .replace(/<sup>([^<]*)<\/sup>/gi, (_, raised: string) => raise(decodeHTML(raised)))
    .replace(/<\/?br\b[^<>]{0,50}>/gi, ' ')
    .replace(/'{5}|'{2,3}|__[A-Z]+__/g, '');
  return tidyResidue(squeeze(decodeHTML(text)));
}
