import { element } from './dom.js';

/** The error rate at which each colour begins. Only a rate under one in ten is drawn as calm. */
const HEAT_STEPS = [0, 0.1, 0.3, 0.5, 0.7];
const SERIES_COLOURS = 8;

/** Colours are variables of the style sheet, so a chart follows light and dark without being drawn again. */
export function heatColour(share: number): string {
  return `var(--heat-${HEAT_STEPS.findLastIndex((start) => share >= start)})`;
}

export function seriesColour(index: number): string {
  return `var(--series-${index % SERIES_COLOURS})`;
}

export function swatch(colour: string, name: string): HTMLElement {
  return element('li', {}, element('i', { style: `background: ${colour}` }), name);
}

export function heatScale(): HTMLElement {
  const steps = HEAT_STEPS.map((start) =>
    element('span', { style: `border-color: ${heatColour(start)}` }, `${100 * start}%`),
  );
  return element('li', { class: 'scale' }, 'missed, from', ...steps);
}

export function legend(items: readonly HTMLElement[]): HTMLElement {
  return element('ul', { class: 'legend' }, ...items);
}
