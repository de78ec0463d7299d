import { dot, hull, pointer, text, tip } from '@observablehq/plot';
import type { MapPoint, Scatter } from '../page.js';
import type { Follow } from './answers.js';
import { chart, clipped, NARROW } from './chart.js';
import { heatColour, heatScale, legend, seriesColour, swatch } from './colours.js';

const MARGIN = 26;

export function drawMap({ points, regions, series, background }: Scatter, follow: Follow): HTMLElement[] {
  const colourOf = ({ heat, series }: MapPoint): string | undefined =>
    heat !== undefined ? heatColour(heat) : series !== undefined ? seriesColour(series) : undefined;
  const tintOf = ({ region }: MapPoint): string => {
    const heat = regions[region!]?.heat;
    return heat === undefined ? 'var(--faint)' : heatColour(heat);
  };
  const coloured = points.filter(colourOf).sort((a, b) => (a.heat ?? 0) - (b.heat ?? 0));
  const labels = regions.map(({ label }, index) => {
    const own = points.filter(({ region }) => region === index);
    const centre = (axis: 'x' | 'y'): number => own.reduce((total, point) => total + point[axis], 0) / own.length;
    return { label, x: centre('x'), y: centre('y') };
  });
  const heaviest = Math.max(1, ...coloured.map(({ weight = 1 }) => weight));

  const figure = chart(`A map of ${points.length} texts, with like ones near each other`, (width) => {
    const height = Math.round(Math.min(460, Math.max(300, 0.72 * width)));
    const radius = Math.max(3, Math.min(10, 0.16 * Math.sqrt((width * height) / points.length)));
    const place = { x: 'x', y: 'y' };
    return {
      height,
      margin: MARGIN,
      x: { axis: null },
      y: { axis: null },
      r: { type: 'identity' },
      marks: [
        ...regions.map((_, index) => {
          const own = points.filter(({ region }) => region === index);
          const tint = tintOf(own[0]!);
          const margin = Math.min(1.5 * MARGIN, 4 * radius);
          return hull(own, {
            ...place,
            fill: tint,
            stroke: tint,
            strokeWidth: margin,
            strokeLinejoin: 'round',
            strokeLinecap: 'round',
            opacity: 0.17,
          });
        }),
        dot(
          points.filter((point) => !colourOf(point)),
          { ...place, r: Math.max(1.75, 0.38 * radius), fill: 'var(--faint)' },
        ),
        dot(coloured, {
          ...place,
          r: ({ weight = 1 }: MapPoint) => radius * (0.55 + 0.55 * Math.sqrt(weight / heaviest)),
          fill: colourOf,
          stroke: 'var(--card)',
          strokeWidth: 0.75,
          sort: null,
        }),
        text(labels, {
          ...place,
          text: ({ label }) => clipped(label, width < NARROW ? 11 : 18),
          fontSize: width < NARROW ? 11 : 13,
          fontWeight: 650,
          fill: 'var(--ink)',
          stroke: 'var(--card)',
          strokeWidth: 3.5,
          strokeOpacity: 0.9,
          pointerEvents: 'none',
        }),
        tip(points, pointer({ ...place, title: 'label', lineWidth: 24 })),
      ],
    };
  });
  // A finger taps to see a dot's name, so only a mouse goes on to the theme's answers.
  let pointed: MapPoint | null = null;
  figure.addEventListener('input', (event) => {
    pointed = (event.target as unknown as { value: MapPoint | null }).value;
  });
  figure.addEventListener('click', (event) => {
    const region = regions[pointed?.region ?? -1];
    if (region && (event as PointerEvent).pointerType === 'mouse') follow({ facet: 'Theme', value: region.value });
  });
  const keys = series.length > 0 ? series.map((name, index) => swatch(seriesColour(index), name)) : [heatScale()];
  return [figure, legend([...keys, swatch('var(--faint)', background)])];
}
