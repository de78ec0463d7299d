import { decodeHTML } from 'entities';
import { type Block, HOLE, raise, squeeze } from '../outline.js';
import { expandTemplate } from './templates.js';

const UNREAD_TAGS =
  /<(ref|references|gallery|source|syntaxhighlight|pre|timeline|imagemap|score|table|templatestyles|includeonly|math|chem|ce|hiero)\b[^<>]{0,500}?(?:\/>|>[\s\S]{0,20000}?<\/\1\s*>)/gi;
const OTHER_TAGS =
  /<\/?(?:b|i|u|s|p|em|strong|small|big|sub|span|div|font|center|blockquote|poem|code|tt|var|kbd|cite|abbr|nowiki|noinclude|onlyinclude|section|ref|ul|ol|li|q|ins|del|hr)\b[^<>]{0,500}>/gi;
/** Files, categories and the same article in another language. */
const UNSHOWN_LINK =
  /^\s*(file|image|media|category|datei|bild|kategorie|fichier|catégorie|archivo|categor[ií]a|файл|категория)\s*:|\.(jpe?g|png|svg|gif|og[gv]|tiff?)\s*\|/i;
const LANGUAGE_LINK = /^([a-z]{2,3}(-[a-z]+)*|simple):[^|]*$/;

export function isRedirect(wikitext: string): boolean {
  return /^\s*#redirect\b/i.test(wikitext);
}

/** The prose of a MediaWiki page, without its notes, tables, boxes, pictures and code. */
export function parseWikitext(wikitext: string): Block[] {
  if (isRedirect(wikitext)) return [];
  const untagged = wikitext
    .replace(/<!--[\s\S]*?(-->|$)/g, '')
    .replace(UNREAD_TAGS, (_, name: string) => (/^(math|chem|ce|hiero)$/i.test(name) ? HOLE : ''));
  const untemplated = replaceNested(untagged, /(\{\{)|\}\}/g, expandTemplate);
  const untabled = replaceNested(untemplated, /(^[: \t]*\{\|)|^[ \t]*\|\}/gm, () => '\n');
  const unlinked = replaceNested(untabled, /(\[\[)|\]\](?!\](?!\]))/g, linkLabel);

  const blocks: Block[] = [];
  let isInParagraph = false;
  for (const line of unlinked.split('\n')) {
    const last = blocks.at(-1);
    const heading = /^(={1,6})(.+?)\1\s*$/.exec(line);
    // A leading space marks code, and a leading bar what is left of a table that a template opened.
    const text = /^[ |!]/.test(line) ? '' : plain(heading?.[2] ?? line.replace(/^[*#:;]+|^-{4,}/, ''));
    const isProse = !heading && /^[^*#:;]/.test(line) && text.replaceAll(HOLE, '').trim() !== '';
    if (heading) blocks.push({ kind: 'heading', level: heading[1]!.length, text });
    else if (isProse && isInParagraph && last?.kind === 'paragraph') last.text += ` ${text}`;
    else if (isProse) blocks.push({ kind: 'paragraph', text });
    else if (/^[*#:]/.test(line) && !/^:+\s*''|^\*+\s*\[http/.test(line)) {
      if (last?.kind === 'list') last.items.push(text);
      else blocks.push({ kind: 'list', items: [text] });
    }
    isInParagraph = isProse;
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
      const shown = replace(open.pop()!);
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
    .replace(/\[(?:https?:)?\/\/[^\s\]]{1,2000}\s?([^\]]{0,500})\]/g, '$1')
    .replace(/<sup>([^<]*)<\/sup>/gi, (_, raised: string) => raise(decodeHTML(raised)))
    .replace(/<\/?br\b[^<>]{0,50}>/gi, ' ')
    .replace(OTHER_TAGS, '')
    .replace(/'{5}|'{2,3}|__[A-Z]+__/g, '');
  return squeeze(decodeHTML(text))
    .replace(/ ?\(([^()]*)\)/g, tidyParenthesis)
    .replace(/ (?=[,.;](?: |$))/g, '');
}

/** An aside is worth less than its sentence: only its parts with a hole go, and the commas that sounds left behind. */
function tidyParenthesis(whole: string, inside: string): string {
  if (inside.trim() && !inside.includes(HOLE) && !/^[\s,;]|[\s,;:]$/.test(inside)) return whole;
  const parts = inside.split(';').map((part) => part.replace(/^([\s,]|or\b)+|[\s,]+$/g, ''));
  const kept = parts.filter((part) => part && !part.includes(HOLE) && !/(:|pronounced)$/.test(part));
  return kept.length > 0 ? ` (${kept.join('; ')})` : '';
}
