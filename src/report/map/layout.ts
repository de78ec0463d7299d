import { UMAP } from 'umap-js';
import { lexicalVector } from '../../models/lexical.js';
import { Random } from '../../stats/random.js';
import { dot, mean } from '../../stats/sums.js';

export type Place = [x: number, y: number];

const NEIGHBOURS = { least: 4, most: 15 };
/** The layout's work is points × epochs, and is held to about a second. */
const EPOCHS = { most: 400, overAllPoints: 120_000 };

/** Places vectors of length 1 in a plane, neighbours near each other (UMAP; McInnes et al., arXiv 1802.03426). */
export function layOutMap(vectors: readonly Float32Array[]): Place[] {
  const size = vectors.length;
  if (size <= NEIGHBOURS.least + 1) {
    return vectors.map((_, index) => [Math.cos((2 * Math.PI * index) / size), Math.sin((2 * Math.PI * index) / size)]);
  }
  const nNeighbors = Math.max(NEIGHBOURS.least, Math.min(NEIGHBOURS.most, Math.round(size / 9)));
  const nEpochs = Math.min(EPOCHS.most, Math.round(EPOCHS.overAllPoints / size));
  const random = new Random('map');
  const umap = new UMAP({ nNeighbors, nEpochs, minDist: 0.6, random: () => random.next() });
  const nearest = nearestOf(vectors, nNeighbors);
  umap.setPrecomputedKNN(
    nearest.map((own) => own.map(({ index }) => index)),
    nearest.map((own) => own.map(({ distance }) => distance)),
  );
  // Given the neighbours, it only counts the rows.
  return lengthwise(umap.fit(vectors.map(() => [])) as Place[]);
}

/** Embeds by words, with no model. A word weighs less the more of these texts have it. */
export function wordEmbedder(texts: readonly string[]): (text: string) => Float32Array {
  const known = new Map(texts.map((text) => [text, lexicalVector(text)]));
  const vectors = [...known.values()];
  const weights = lexicalVector('').map((_, dimension) => {
    const holders = vectors.reduce((count, vector) => count + Number(vector[dimension] !== 0), 0);
    return Math.log((vectors.length + 2) / (holders + 1));
  });
  return (text) => {
    const weighted = (known.get(text) ?? lexicalVector(text)).map((value, dimension) => value * weights[dimension]!);
    const length = Math.sqrt(dot(weighted, weighted));
    return weighted.map((value) => value / length);
  };
}

/** Exact, which is quicker than the library's search for the thousand points of a map. */
function nearestOf(vectors: readonly Float32Array[], count: number): { index: number; distance: number }[][] {
  const nearest = vectors.map((_, index) => [{ index, distance: 0 }]);
  const offer = (to: number, index: number, distance: number): void => {
    const own = nearest[to]!;
    if (own.length === count && distance >= own[count - 1]!.distance) return;
    own.splice(own.findLastIndex((other) => other.distance <= distance) + 1, 0, { index, distance });
    own.splice(count);
  };
  for (let a = 0; a < vectors.length; a++) {
    const likenessTo = dotWith(vectors[a]!);
    for (let b = 0; b < a; b++) {
      const distance = Math.max(0, 1 - likenessTo(vectors[b]!));
      offer(a, b, distance);
      offer(b, a, distance);
    }
  }
  return nearest;
}

/** A vector of words is mostly zeros, which are skipped. */
function dotWith(vector: Float32Array): (other: Float32Array) => number {
  const used = Int32Array.from(vector.keys()).filter((dimension) => vector[dimension] !== 0);
  if (used.length > vector.length / 2) return (other) => dot(vector, other);
  return (other) => {
    let total = 0;
    for (let at = 0; at < used.length; at++) total += vector[used[at]!]! * other[used[at]!]!;
    return total;
  };
}

/** Turns the map so that its longest extent lies across the page. */
function lengthwise(places: readonly Place[]): Place[] {
  const centred = (axis: 0 | 1): number[] => {
    const values = places.map((place) => place[axis]);
    const centre = mean(values);
    return values.map((value) => value - centre);
  };
  const [xs, ys] = [centred(0), centred(1)];
  const angle = Math.atan2(2 * dot(xs, ys), dot(xs, xs) - dot(ys, ys)) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return xs.map((x, index) => [x * cos + ys[index]! * sin, ys[index]! * cos - x * sin]);
}
