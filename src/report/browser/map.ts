import { dot, hull, pointer, text, tip } from '@observablehq/plot';
import type { MapPoint, Scatter } from '../page.js';
import type { Follow } from './answers.js';
import { chart, clipped, NARROW } from './chart.js';
import { heatColour, heatScale, legend, seriesColour, swatch } from './colours.js';

type Spot = Pick<MapPoint, 'x' | 'y'>;
type Label = Spot & { text: string; reach: Spot };

const MARGIN = 22;
const REGION_HEIGHT = 52;

export function drawMap({ points, regions, series, background }: Scatter, follow: Follow): HTMLElement[] {
  const colourOf = ({ heat, series }: MapPoint): string | undefined =>
    heat !== undefined ? heatColour(heat) : series !== undefined ? seriesColour(series) : undefined;
  const coloured = points.filter(colourOf).sort((a, b) => (a.heat ?? 0) - (b.heat ?? 0));
  const areas = regions.map((region, index) => ({ ...region, own: points.filter((point) => point.region === index) }));
  const heaviest = Math.max(1, ...coloured.map(({ weight = 1 }) => weight));

  const figure = chart(`A map of ${points.length} texts, with like ones near each other`, (width) => {
    const isNarrow = width < NARROW;
    // On a wide screen it stands beside the list of its regions.
    const height = Math.round(
      isNarrow ? width : Math.min(1.1 * width, Math.max(0.66 * width, REGION_HEIGHT * regions.length)),
    );
    const radius = Math.max(3.2, Math.min(10, 0.19 * Math.sqrt((width * height) / points.length)));
    const fontSize = isNarrow ? 11 : 13;
    const pixel = { x: extent(points, 'x') / (width - 2 * MARGIN), y: extent(points, 'y') / (height - 2 * MARGIN) };
    const labels: Label[] = [];
    for (const { label, own } of areas) {
      const text = clipped(label, isNarrow ? 12 : 18);
      const reach = { x: (0.3 * fontSize * text.length + radius) * pixel.x, y: (0.5 * fontSize + radius) * pixel.y };
      labels.push({ text, reach, ...clearing(own, points, reach, labels) });
    }
    const place = { x: 'x', y: 'y' };
    return {
      height,
      margin: MARGIN,
      x: { axis: null },
      y: { axis: null },
      r: { type: 'identity' },
      marks: [
        ...areas.map(({ own, heat }) => {
          const tint = heat === undefined ? 'var(--faint)' : heatColour(heat);
          const outline = {
            stroke: tint,
            strokeWidth: 4.4 * radius - 10,
            strokeLinejoin: 'round',
            strokeLinecap: 'round',
          };
          return hull(own, { ...place, ...outline, fill: tint, opacity: 0.15 });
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
          text: 'text',
          fontSize,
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

function extent(points: readonly Spot[], axis: keyof Spot): number {
  const values = points.map((point) => point[axis]);
  return Math.max(...values) - Math.min(...values);
}

/** The spot near the middle of a region at which a label of this reach hides no other label, and the fewest dots. */
function clearing(own: readonly Spot[], all: readonly Spot[], reach: Spot, placed: readonly Label[]): Spot {
  const middle = (axis: keyof Spot): number => own.reduce((total, point) => total + point[axis], 0) / own.length;
  const steps = [0, 1, -1, 2, -2, 3, -3, 4, -4];
  const spots = steps.flatMap((up) =>
    steps.slice(0, 5).map((across) => {
      const spot = { x: middle('x') + (across * reach.x) / 4, y: middle('y') + (up * extent(own, 'y')) / 12 };
      const hidden = all.filter(({ x, y }) => Math.abs(x - spot.x) < reach.x && Math.abs(y - spot.y) < reach.y);
      const touched = placed.filter((other) =>
        (['x', 'y'] as const).every((axis) => Math.abs(other[axis] - spot[axis]) < reach[axis] + other.reach[axis]),
      );
      return {
        ...spot,
        cost: all.length * touched.length + hidden.length + (all.length / 400) * Math.hypot(up, across),
      };
    }),
  );
  return spots.reduce((best, spot) => (spot.cost < best.cost ? spot : best));
}
