import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findCommunities } from './communities.js';
import { structuralEntropy } from './entropy.js';

function edgesOf(pairs: number[][], weights?: number[]) {
  return {
    nodeCount: Math.max(...pairs.flat()) + 1,
    from: pairs.map(([a]) => a),
    to: pairs.map(([, b]) => b),
    weights,
  };
}

const pairs = (text: string) => text.split(' ').map((pair) => [...pair].map(Number));
const BRIDGED_TRIANGLES = edgesOf(pairs('01 12 20 23 34 45 53'));

describe('structural entropy', () => {
  it.each([
    // Four degrees of 2 in a volume of 8: log₂ 4. Each half has 1 bit within, and a cut of 2: 1 + 2·(2/8)·log₂(8/4).
    ['a square in halves', edgesOf(pairs('01 12 23 30')), [0, 0, 1, 1], 2, 1.5],
    // Degrees 4, 1, 1, 1, 1: (1/2)·1 + 4·(1/8)·3. One community changes nothing.
    ['a star', edgesOf(pairs('01 02 03 04')), [0, 0, 0, 0, 0], 2, 2],
    // Degrees 1, 4, 3 of 8. In two dimensions: (1/8)·log₂5 + (4/8)·log₂(5/4) + (3/8)·log₂(8/5) + (3/8)·log₂(8/3).
    ['a weighted path', edgesOf(pairs('01 12'), [1, 3]), [0, 0, 1], 1.405639, 1.236121],
    // (8/14)·log₂7 + (6/14)·log₂(14/3), and (8/14)·log₂(7/2) + (6/14)·log₂(7/3) + (2/14)·log₂2.
    ['two triangles with a bridge', BRIDGED_TRIANGLES, [0, 0, 0, 1, 1, 1], 2.556657, 1.699514],
    // With no cut, only the 1 bit within each pair is left.
    ['two separate edges', edgesOf(pairs('01 23')), [0, 0, 1, 1], 2, 1],
  ])('of %s', (_, edges, communities, one, two) => {
    expect(structuralEntropy(edges, communities)).toEqual({
      oneDimensional: expect.closeTo(one, 5),
      twoDimensional: expect.closeTo(two, 5),
    });
  });

  it('is never larger in two dimensions than in one', () => {
    const node = fc.nat(7);
    const edges = fc.array(
      fc.tuple(node, node).filter(([a, b]) => a !== b),
      { minLength: 1 },
    );
    const property = fc.property(edges, fc.array(node, { minLength: 8, maxLength: 8 }), (list, communities) => {
      const entropy = structuralEntropy({ ...edgesOf(list), nodeCount: 8 }, communities);
      expect(entropy.twoDimensional).toBeLessThanOrEqual(entropy.oneDimensional + 1e-9);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('communities', () => {
  it('part two triangles at their bridge', async () => {
    expect([...(await findCommunities(BRIDGED_TRIANGLES))]).toEqual([0, 0, 0, 1, 1, 1]);
  });

  it('are the cliques of a ring of cliques', async () => {
    const nodes = [...Array(60).keys()];
    const clique = (node: number) => Math.floor(node / 6);
    const within = nodes.flatMap((a) => nodes.filter((b) => a < b && clique(a) === clique(b)).map((b) => [a, b]));
    const bridges = nodes.filter((node) => node % 6 === 5).map((node) => [node, (node + 1) % 60]);
    expect([...(await findCommunities(edgesOf([...within, ...bridges])))]).toEqual(nodes.map(clique));
  });
});
