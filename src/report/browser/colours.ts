import { element } from './dom.js';

const HEAT_STEPS = 5;
const SERIES_COLOURS = 8;

/** Colours are variables of the style sheet, so a chart follows light and dark without being drawn again. */
export function heatColour(share: number): string {
  return `var(--heat-${Math.min(HEAT_STEPS - 1, Math.floor(share * HEAT_STEPS))})`;
}

export function seriesColour(index: number): string {
  return `var(--series-${index % SERIES_COLOURS})`;
}

export function swatch(colour: string, name: string): HTMLElement {
  return element('li', {}, element('i', { style: `background: ${colour}` }), name);
}

export function heatScale(): HTMLElement {
  const steps = Array.from({ length: HEAT_STEPS }, (_, step) =>
    element('i', { style: `background: ${heatColour((step + 0.5) / HEAT_STEPS)}` }),
  );
  return element('li', { class: 'scale' }, 'none missed', element('span', {}, ...steps), 'all missed');
}

export function legend(items: readonly HTMLElement[]): HTMLElement {
  return element('ul', { class: 'legend' }, ...items);
}
