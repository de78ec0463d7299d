import type { AnswerRow, Answers } from '../page.js';
import { button, type Child, element } from './dom.js';

/** A row that opens to show its evidence, and the command that dismisses it. */
export function drawAnswer(row: AnswerRow, table: Answers): HTMLElement {
  const [result, ...tags] = row.facets.map((value, facet) => table.facets[facet]!.values[value]!);
  const [, title, question] = /^(?:([^\n]{1,120})\n(?=[^\n]*____))?(.*)$/s.exec(row.question)!;
  const pair = (name: string, kind: string, text: string): HTMLElement =>
    element('span', { class: `pair ${kind}` }, element('small', {}, name), element('b', {}, text));
  const summary = element(
    'summary',
    {},
    element(
      'span',
      { class: 'question' },
      element('small', {}, element('em', { class: row.tone }, result), title),
      question,
    ),
    pair('Model said', row.tone, row.given ?? 'no answer'),
    pair('Right answer', 'good', row.right),
  );
  const evidence = markedEvidence(row, table);
  const details: [string, ...Child[]][] = [
    ...(evidence.length > 0 ? [['Evidence', element('blockquote', {}, ...evidence)] as [string, Child]] : []),
    ['Source', [row.source, ...tags].join(' · ')],
    ...row.details,
    ['Bad probe?', ...command(`lacuna dismiss ${row.probe}${table.dismissFlags}`)],
  ];
  const list = details.flatMap(([name, ...value]) => [element('dt', {}, name), element('dd', {}, ...value)]);
  return element('li', {}, element('details', {}, summary, element('dl', {}, ...list)));
}

function markedEvidence({ evidence, passage, right }: AnswerRow, { passages }: Answers): Child[] {
  const marked = (quotation: string): HTMLElement => {
    const at = quotation.lastIndexOf(right);
    const parts = [quotation.slice(0, at), element('b', {}, right), quotation.slice(at + right.length)];
    return element('mark', {}, ...(at < 0 ? [quotation] : parts));
  };
  if (typeof evidence === 'string') return evidence === '' ? [] : [marked(evidence)];
  const text = passages[passage!]!;
  return [text.slice(0, evidence[0]), marked(text.slice(...evidence)), text.slice(evidence[1])];
}

function command(line: string): Child[] {
  const code = element('code', {}, line);
  const copy = button(
    'plain',
    () => {
      // Where the clipboard is refused, the command is at least selected.
      getSelection()?.selectAllChildren(code);
      navigator.clipboard?.writeText(line).then(
        () => copy.replaceChildren('Copied'),
        () => copy.replaceChildren('Selected'),
      );
    },
    'Copy',
  );
  return [code, ' ', copy];
}
