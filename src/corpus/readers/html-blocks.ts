import { type AnyNode, type Document, DomHandler, type Element, isTag, isText } from 'domhandler';
import { Parser } from 'htmlparser2';
import { InputError } from '../../errors.js';
import { LIMITS, NESTING_REFUSAL } from '../../files/limits.js';
import { type Block, describeRow, HOLE, raise, squeeze } from './outline.js';

const names = (list: string): Set<string> => new Set(list.split(' '));

const UNREAD = names(
  'script style noscript template title pre textarea select button svg canvas iframe object video audio nav rt',
);
const BREAKING = names(
  'html body main article section header footer aside div p blockquote figure figcaption details summary address center form fieldset hr dl dd dt li ul ol table caption tr td th h1 h2 h3 h4 h5 h6 pre nav',
);
/** A line with more of its letters in links than this is navigation. */
const LINK_SHARE = 0.85;
const LONGEST_LABEL = 60;

/** `place` names the file in the refusal of markup that is nested too deeply. */
export function parseHtml(html: string, place: string): Document {
  let depth = 0;
  class LimitedHandler extends DomHandler {
    override onopentag(name: string, attributes: Record<string, string>): void {
      if (++depth > LIMITS.nesting) throw new InputError(`${place}: ${NESTING_REFUSAL}`);
      super.onopentag(name, attributes);
    }
    override onclosetag(): void {
      depth--;
      super.onclosetag();
    }
  }
  const handler = new LimitedHandler();
  new Parser(handler, { recognizeSelfClosing: true }).end(html);
  return handler.root;
}

/** The headings, paragraphs, lists and tables among these nodes, without code and without lines that are only links. */
export function htmlBlocks(nodes: readonly AnyNode[]): Block[] {
  const blocks: Block[] = [];
  let run: AnyNode[] = [];
  const endParagraph = (): void => {
    const text = textOf(run);
    if (text && !isNavigation(run, text)) blocks.push({ kind: 'paragraph', text });
    run = [];
  };
  for (const node of nodes) {
    if (isTag(node) && isBlock(node)) {
      endParagraph();
      for (const block of blocksOf(node)) blocks.push(block);
    } else if (isBreak(node) && isBreak(run.findLast((earlier) => !isText(earlier) || earlier.data.trim())))
      endParagraph();
    else run.push(node);
  }
  endParagraph();
  return blocks;
}

export function textOf(nodes: readonly AnyNode[]): string {
  return squeeze(nodes.map(rawText).join(''));
}

function blocksOf(element: Element): Block[] {
  const { name, children } = element;
  if (UNREAD.has(name)) return [];
  if (/^h[1-6]$/.test(name))
    return [{ kind: 'heading', level: Number(name[1]), text: textOf(children).replace(/ ?[¶#§]$/, '') }];
  if (name === 'table') return tableBlocks(element);
  const blocks = htmlBlocks(children);
  if (!['ul', 'ol', 'dl'].includes(name) || blocks.some((block) => block.kind === 'heading')) return blocks;
  return [{ kind: 'list', items: blocks.flatMap((block) => (block.kind === 'list' ? block.items : block.text)) }];
}

function tableBlocks(table: Element): Block[] {
  const parts = table.children
    .filter(isTag)
    .flatMap((part) => (part.name === 'tr' ? part : part.children.filter(isTag)));
  const rows = parts
    .filter((part) => part.name === 'tr')
    .map((row) => row.children.filter(isTag))
    .filter((cells) => cells.length > 0);
  // Older pages use a table to lay out the whole page.
  const isLayout = (cell: Element): boolean =>
    cell.children.some((child) => isTag(child) && /^(h[1-6]|table)$/.test(child.name)) || textOf([cell]).length > 1000;
  if (rows.every((cells) => cells.length < 2) || rows.flat().some(isLayout)) return htmlBlocks(table.children);
  const hasHeader = rows[0]!.length > 1 && rows[0]!.every(isHeaderCell);
  const texts = (cells: Element[]): string[] => cells.map((cell) => textOf([cell]));
  const header = hasHeader ? texts(rows.shift()!) : [];
  const items = rows.map((cells) => {
    const row = texts(cells);
    // Beside merged cells it is not certain which column a cell is in, and a wrong label would be a wrong fact.
    if (hasHeader) return describeRow(row.length === header.length ? header : [], row);
    if (!isHeaderCell(cells[0]!) && isNavigation(cells, row.join(''))) return '';
    if (row.length === 2 && row[0]!.length <= LONGEST_LABEL) return describeRow([row[0]!.replace(/:$/, '')], [row[1]!]);
    return describeRow([], row);
  });
  return [{ kind: 'list', items }];
}

/** Word marks a header only by setting it in bold. */
function isHeaderCell(cell: AnyNode): boolean {
  if (!isTag(cell)) return textOf([cell]) === '';
  return ['th', 'strong', 'b'].includes(cell.name) || cell.children.every(isHeaderCell);
}

function rawText(node: AnyNode): string {
  if (isText(node)) return node.data;
  if (!isTag(node) || UNREAD.has(node.name)) return '';
  if (node.name === 'math') return HOLE;
  if (node.name === 'br') return ' ';
  if (node.name === 'ul' || node.name === 'ol')
    return ` ${node.children
      .map((item) => textOf([item]))
      .filter(Boolean)
      .join(', ')} `;
  const text = node.children.map(rawText).join('');
  if (node.name === 'sup') return isFootnoteMark(node, text) ? '' : raise(text);
  return BREAKING.has(node.name) ? ` ${text} ` : text;
}

function isFootnoteMark(superscript: Element, text: string): boolean {
  return (
    text.trim().startsWith('[') || linkText(superscript) !== '' || (superscript.parent as Element | null)?.name === 'a'
  );
}

function linkText(node: AnyNode): string {
  if (!isTag(node)) return '';
  return node.name === 'a' && 'href' in node.attribs
    ? node.children.map(rawText).join('')
    : node.children.map(linkText).join('');
}

function isNavigation(nodes: readonly AnyNode[], text: string): boolean {
  const letters = (some: string): number => some.replace(/[^\p{L}\p{N}]/gu, '').length;
  return letters(nodes.map(linkText).join('')) > LINK_SHARE * letters(text) || /^https?:\S+$/.test(text);
}

function isBlock(node: AnyNode): boolean {
  return isTag(node) && (BREAKING.has(node.name) || (!UNREAD.has(node.name) && node.children.some(isBlock)));
}

function isBreak(node: AnyNode | undefined): boolean {
  return node !== undefined && isTag(node) && node.name === 'br';
}
