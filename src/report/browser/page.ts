import type { Block, Choice, Page, Section, Tile } from '../page.js';
import { drawAnswers, type Follow } from './answers.js';
import { button, element, menu } from './dom.js';
import { drawIntervals } from './intervals.js';
import { drawLines } from './lines.js';
import { drawMap } from './map.js';
import { drawChains, drawReplay } from './sequences.js';
import { drawMatrix, drawTable } from './tables.js';

/** A page has one table of answers at most, and every link on it leads there. */
interface Links {
  follow: Follow;
  target?: Follow;
}

export function drawPage({ kicker, headline, lead, warnings, tiles, sections, facts }: Page): HTMLElement {
  const links: Links = { follow: (link) => links.target?.(link) };
  const drawn = sections.map((section) => drawSection(section, links));
  const jump = (to: HTMLElement): void => {
    to.scrollIntoView();
    to.focus({ preventScroll: true });
  };
  const contents = sections.map(({ title }, index) => button('', () => jump(drawn[index]!), title));
  const settings = facts.flatMap(([name, value]) => [element('dt', {}, name), element('dd', {}, value)]);
  return element(
    'main',
    {},
    element('p', { class: 'kicker' }, kicker),
    element('h1', {}, headline),
    ...lead.map((paragraph) => element('p', { class: 'lead' }, paragraph)),
    ...warnings.map((warning) => element('p', { class: 'warning', role: 'note' }, warning)),
    element('ul', { class: 'tiles' }, ...tiles.map(drawTile)),
    sections.length > 2 && element('nav', { class: 'contents', 'aria-label': 'Sections' }, ...contents),
    ...drawn,
    facts.length > 0 &&
      element(
        'details',
        { class: 'facts' },
        element('summary', {}, 'How this run was made'),
        element('dl', {}, ...settings),
      ),
  );
}

function drawTile({ label, value, detail }: Tile): HTMLElement {
  const size = value.length > 9 ? 'long' : '';
  return element(
    'li',
    {},
    element('span', {}, label),
    element('b', { class: size }, value),
    element('small', {}, detail),
  );
}

function drawSection({ title, intro, blocks }: Section, links: Links): HTMLElement {
  const opening = intro !== undefined && element('p', { class: 'intro' }, intro);
  return element('section', { tabindex: '-1' }, element('h2', {}, title), opening, drawBlocks(blocks, links));
}

function drawBlocks(blocks: readonly Block[], links: Links): HTMLElement {
  const cards = blocks.map((block) =>
    element(
      'div',
      { class: `${block.type === 'choice' ? 'choice' : 'card'} of-${block.type}${block.isHalf ? ' half' : ''}` },
      block.title !== undefined && element('h3', {}, block.title),
      ...drawBlock(block, links),
      block.note !== undefined && element('p', { class: 'note' }, block.note),
    ),
  );
  return element('div', { class: 'blocks' }, ...cards);
}

function drawBlock(block: Block, links: Links): HTMLElement[] {
  switch (block.type) {
    case 'table':
      return drawTable(block, links.follow);
    case 'matrix':
      return drawMatrix(block);
    case 'intervals':
      return drawIntervals(block);
    case 'lines':
      return drawLines(block);
    case 'map':
      return drawMap(block, links.follow);
    case 'chains':
      return drawChains(block, links.follow);
    case 'replay':
      return drawReplay(block);
    case 'choice':
      return drawChoice(block, links);
    case 'answers': {
      const { parts, follow } = drawAnswers(block);
      links.target = follow;
      return parts;
    }
  }
}

function drawChoice({ label, options }: Choice, links: Links): HTMLElement[] {
  const { field, select } = menu(
    label,
    options.map(({ name }) => name),
  );
  const holder = element('div');
  const show = (): void => holder.replaceChildren(drawBlocks(options[select.selectedIndex]!.blocks, links));
  select.addEventListener('input', show);
  show();
  return [element('div', { class: 'controls' }, field), holder];
}
