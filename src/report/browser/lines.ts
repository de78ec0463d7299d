import { areaY, line, pointer, ruleX, ruleY, text, tip } from '@observablehq/plot';
import type { LinePoint, Lines } from '../page.js';
import { chart, NARROW, scaleOf, tickOf } from './chart.js';
import { legend, seriesColour, swatch } from './colours.js';

const DIAGONAL = [
  [0, 0],
  [1, 1],
];

export function drawLines({ x, y, series, style, marker }: Lines): HTMLElement[] {
  const drawn = series
    .map((own, index) => ({ ...own, colour: seriesColour(index) }))
    .filter(({ points }) => points.length > 0);
  const all = drawn.flatMap(({ name, points }) => points.map((point) => ({ name, x: point[0], y: point[1] })));
  const at = (index: number) => (point: LinePoint) => point[index];
  const describe = (point: (typeof all)[number]): string =>
    `${point.name}\n${x.label}: ${tickOf(point.x, x.isShare)}\n${y.label}: ${tickOf(point.y, y.isShare)}`;
  const figure = chart(`${y.label} by ${x.label}, for ${drawn.map(({ name }) => name).join(' and ')}`, (width) => ({
    height: width < NARROW ? 240 : 280,
    marginTop: 28,
    marginLeft: 46,
    marginRight: 14,
    marginBottom: 40,
    x: { ...scaleOf(x), ticks: width < NARROW ? 4 : 6, labelAnchor: 'center' },
    y: { ...scaleOf(y), ticks: 5, grid: true, nice: true },
    marks: [
      ruleY([0], { stroke: 'var(--faint)' }),
      style === 'roc' ? line(DIAGONAL, { stroke: 'var(--faint)', strokeDasharray: '4 4' }) : null,
      ...drawn.map(({ points, colour }) =>
        style === 'bars'
          ? areaY(points, { x: at(0), y1: 0, y2: at(1), fill: colour, fillOpacity: 0.2 })
          : areaY(
              points.filter((point) => point.length > 2),
              { x: at(0), y1: at(2), y2: at(3), fill: colour, fillOpacity: 0.14 },
            ),
      ),
      ...drawn.map(({ points, colour }) =>
        line(points, { x: at(0), y: at(1), stroke: colour, strokeWidth: style === 'bars' ? 1.5 : 2.25 }),
      ),
      marker && ruleX([marker.x], { stroke: 'var(--ink)', strokeDasharray: '4 3' }),
      marker && text([marker], { x: 'x', text: 'label', frameAnchor: 'top', dy: -14, fill: 'var(--ink)' }),
      tip(all, pointer({ x: 'x', y: 'y', title: describe })),
    ],
  }));
  return drawn.length > 1 || style === 'roc'
    ? [legend(drawn.map(({ name, colour }) => swatch(colour, name))), figure]
    : [figure];
}
