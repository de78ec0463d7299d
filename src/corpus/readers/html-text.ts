import { type AnyNode, type Document, DomHandler, type Element, isTag, isText } from 'domhandler';
import { Parser } from 'htmlparser2';
import { InputError } from '../../errors.js';
import { LIMITS, NESTING_REFUSAL } from '../../files/limits.js';
import { HOLE, raise, squeeze } from './outline.js';

const names = (list: string): Set<string> => new Set(list.split(' '));

export const UNREAD = names(
  'script style noscript template title pre textarea select button svg canvas iframe object video audio nav rt',
);
export const BREAKING = names(
  'html body main article section header footer aside div p blockquote figure figcaption details summary address center form fieldset hr dl dd dt li ul ol table caption tr td th h1 h2 h3 h4 h5 h6 pre nav',
);
/** A line with more of its letters in links than this is navigation. */
const LINK_SHARE = 0.85;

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

export function textOf(nodes: readonly AnyNode[]): string {
  return squeeze(nodes.map(rawText).join(''));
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

export function isNavigation(nodes: readonly AnyNode[], text: string): boolean {
  const letters = (some: string): number => some.replace(/[^\p{L}\p{N}]/gu, '').length;
  return letters(nodes.map(linkText).join('')) > LINK_SHARE * letters(text) || /^https?:\S+$/.test(text);
}
