import { selectAll, selectOne } from 'css-select';
import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import { htmlBlocks } from './html-blocks.js';
import { parseHtml, textOf, UNREAD } from './html-text.js';
import { type Outline, squeeze, withTitle } from './outline.js';

const MAIN = [
  '.mw-parser-output, #mw-content-text',
  'main, [role=main]',
  'article',
  '#content, #main, #main-content, .content',
];

const AROUND_TAGS = /^(nav|aside|footer|dialog|menu)$/;
const AROUND_ROLES =
  /^(navigation|banner|contentinfo|complementary|search|dialog|alertdialog|menu|menubar|doc-(toc|bibliography|endnotes))$/;
/** Words of a class or id that mark what stands around the content. */
const AROUND_WORDS =
  /(^|[-_ ])(nav|navbar|navbox|navigation|menu|sidebar|breadcrumbs?|footer|masthead|toc|cookies?|consent|advert(isement)?|ads?|promo|share|social|related|comments|newsletter|pagination|skip|noprint|hatnote|editsection|headerlink|reflist|references|footnotes?|catlinks|printfooter|ambox|sistersitebox|shortdescription|thumbcaption|gallerytext|sr-only|visually-hidden)($|[-_ ])/i;

const proseLengths = new WeakMap<AnyNode, number>();

/** A web page's main content, without the site around it. */
export function parseWebPage(html: string, place: string): Outline {
  const page = parseHtml(html, place);
  const main = findMain(page);
  const tabTitle = textOf(selectOne<AnyNode, Element>('title', page)?.children ?? []);
  const topHeadings = selectAll<AnyNode, Element>('h1', page).map((heading) => textOf([heading]));
  removeSurroundings(main, proseLength(main), main === page);
  const blocks = htmlBlocks(main.children);
  const headings = blocks.filter((block) => block.kind === 'heading');
  const [first] = headings;
  // The tab often adds the site's name, and the site's banner may be an <h1> too.
  const isSoleTop = first?.level === 1 && headings.filter(({ level }) => level === 1).length === 1;
  const ownTitle = first && (isSoleTop || tabTitle.includes(first.text)) ? first.text : undefined;
  const title = ownTitle || topHeadings.find((text) => text && tabTitle.startsWith(text)) || tabTitle;
  return withTitle(ownTitle ? blocks.filter((block) => block !== first) : blocks, title || undefined);
}

/** The element that the page marks as its content, if it holds a fair part of the prose. */
function findMain<Page extends AnyNode>(page: Page): Page | Element {
  const total = proseLength(page);
  for (const [rank, selector] of MAIN.entries()) {
    // A page that lists several articles must not lose all but one.
    const least = total * (rank < 2 ? 0.2 : 0.6);
    const main = selectAll<AnyNode, Element>(selector, page).find((element) => proseLength(element) > least);
    if (main) return main;
  }
  return page;
}

function removeSurroundings(parent: { children: AnyNode[] }, total: number, isWholePage: boolean): void {
  parent.children = parent.children.filter((node) => {
    if (!isTag(node)) return true;
    const { name, attribs } = node;
    const isHidden = 'hidden' in attribs || /display: ?none/.test(attribs.style ?? '');
    const isSiteHeader = isWholePage && (name === 'header' || attribs.id === 'header');
    // The id of a heading or section is made of its own words: "social-history".
    const isNamedAfterTitle =
      /^(h[1-6]|section|a)$/.test(name) || /\b(section|mw-headline)\b/.test(attribs.class ?? '');
    const isMarked = AROUND_WORDS.test(`${attribs.class ?? ''} ${isNamedAfterTitle ? '' : (attribs.id ?? '')}`);
    if (AROUND_TAGS.test(name) || AROUND_ROLES.test(attribs.role ?? '') || attribs.typeof?.startsWith('mw:File'))
      return false;
    // A wrapper of the content may have a class such as "has-sidebar".
    if ((isHidden || isSiteHeader || isMarked) && proseLength(node) <= total / 2) return false;
    removeSurroundings(node, total, isWholePage && name !== 'article');
    return true;
  });
}

/** The length of the text outside links, scripts and code. It is kept, since every ancestor asks for it. */
function proseLength(node: AnyNode): number {
  if (isText(node)) return squeeze(node.data).length;
  if (!('children' in node) || (isTag(node) && (UNREAD.has(node.name) || 'href' in node.attribs))) return 0;
  if (!proseLengths.has(node))
    proseLengths.set(
      node,
      node.children.reduce((sum, child) => sum + proseLength(child), 0),
    );
  return proseLengths.get(node)!;
}
