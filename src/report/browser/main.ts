import type { Page } from '../page.js';
import { button, element } from './dom.js';
import { drawPage } from './page.js';

const pages: Page[] = JSON.parse(document.getElementById('pages')!.textContent);
const drawn = new Map<Page, HTMLElement>();
const holder = element('div');
const tabs = pages.map(({ name }, index) => element('a', { href: `#${index === 0 ? '' : name}` }, name));

/** The address names the page, so that one can be linked to and the back button works. */
function show(): void {
  const page = pages.find(({ name }) => `#${name}` === location.hash) ?? pages[0]!;
  if (!drawn.has(page)) drawn.set(page, drawPage(page));
  holder.replaceChildren(drawn.get(page)!);
  for (const [index, tab] of tabs.entries()) tab.setAttribute('aria-current', String(pages[index] === page));
}

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = isDark ? 'light' : 'dark';
}

const runs =
  pages.length > 1
    ? element('nav', { 'aria-label': 'Runs' }, ...tabs)
    : element('span', { class: 'run' }, pages[0]!.name);
const theme = button('plain theme', switchTheme);
theme.setAttribute('aria-label', 'Switch between light and dark');
document.body.append(element('header', {}, element('span', { class: 'brand' }, 'Lacuna'), runs, theme), holder);
addEventListener('hashchange', show);
show();
