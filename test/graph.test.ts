import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { treePaths } from '../src/discover/graph/record.js';
import { COUNTRIES } from '../src/english/lexicon.js';
import { holds } from '../src/english/words.js';
import { loadGraph } from '../src/graph/load.js';
import { discover, inspect, resume } from '../src/index.js';
import { answerRows } from '../src/report/exports/answers.js';
import { Random } from '../src/stats/random.js';
import { Store } from '../src/store/store.js';
import { lacuna } from './support/cli.js';
import { graphSubject, RELATIONS, skewedTriples, toTsv } from './support/graph-subject.js';
import { growTrees } from './support/heavy-edges.js';
import { mockServer } from './support/mock-server.js';
import { scratch } from './support/scratch.js';

const triples = skewedTriples();
const knowsAllButHarbors = ({ relation }) => relation !== 'harbor';

function setUp(facts = triples, files = {}) {
  const folder = scratch({ 'graph.tsv': toTsv(facts), ...files });
  const home = join(folder, 'home');
  const read = (run, load) => {
    const store = new Store({ home });
    try {
      return load(store, run);
    } finally {
      store.close();
    }
  };
  return {
    folder,
    read,
    answers: ({ run }) => read(run, answerRows),
    options: { paths: [join(folder, 'graph.tsv')], graph: true, home, budget: 300 },
  };
}

describe('discover --graph', () => {
  it('learns the weak relation, and finds more gaps than random', async () => {
    const { options } = setUp();
    const { model } = graphSubject(triples, knowsAllButHarbors);
    const guided = await discover({ ...options, model });
    const random = await discover({ ...options, model, strategy: 'random' });

    expect(guided.searchErrorRate.value).toBeGreaterThan(2 * random.searchErrorRate.value);
    expect(guided.gaps).toBeGreaterThan(1.5 * random.gaps);
    expect(guided.errorRate).toEqual(random.errorRate);
    expect(guided.graph.byRelation[0]).toMatchObject({ relation: 'harbor', edges: 300, gaps: guided.gaps });
    expect(guided.graph.byCommunity.reduce((total, { gaps }) => total + gaps, 0)).toBe(guided.gaps);
  });

  it('learns that the subject knows the heads that a dictionary lists', async () => {
    const listed = [...COUNTRIES()].filter((name) => /^\w+$/.test(name)).slice(0, 150);
    const headOf = (thing: string) => listed[Number(thing.slice(5))] ?? `Zq${thing.slice(5)}land`;
    const facts = triples.map((triple) => ({ ...triple, head: headOf(triple.head) }));
    const known = facts.filter(({ head }) => listed.includes(head));
    const model = (prompt: string) => {
      const options = [...prompt.matchAll(/^([A-D])\. (.*)$/gm)];
      const tails = known.filter(({ head }) => holds(prompt, head)).map(({ tail }) => tail);
      return `Answer: ${(options.find(([, , option]) => tails.includes(option)) ?? new Random(prompt).pick(options))[1]}`;
    };
    const { options, answers } = setUp(facts);
    const rows = answers(await discover({ ...options, model, confirm: false, budget: 150 }));
    const later = rows.filter(({ arm }) => arm === 'search').slice(-60);

    expect(later.filter(({ source }) => listed.includes(source.head)).length).toBeLessThan(4);
  });

  it('learns the weak relation in the wordings of a model', async () => {
    const writer = (prompt: string) =>
      `They say that {head} goes with the ${/"relation": ?"(\w+)"/.exec(prompt)![1]} {tail}.`;
    const { options, answers } = setUp();
    const { model } = graphSubject(triples, knowsAllButHarbors);
    const summary = await discover({ ...options, model, writer, confirm: false });

    expect(answers(summary)[0].question).toMatch(/^They say that/);
    // At random it would be 0.15, and with half of the search in one relation 0.375.
    expect(summary.searchErrorRate.value).toBeGreaterThan(0.28);
  });

  it('learns the weak relation from free answers', async () => {
    const model = (prompt: string) =>
      triples.find((one) => knowsAllButHarbors(one) && holds(prompt, one.head) && prompt.includes(one.relation))
        ?.tail ?? 'Tarnow';
    const summary = await discover({ ...setUp().options, model, format: 'open', confirm: false });

    expect(summary.errorRate.value).toBeLessThan(0.3);
    expect(summary.searchErrorRate.value).toBeGreaterThan(0.45);
  });

  it('gets no lift from a subject that only takes the fewest words', async () => {
    // The tails of two words go with heads that have long names, which a search can learn.
    const random = new Random('words');
    const facts = Array.from({ length: 1600 }, (_, at) => {
      const tail = 10 + random.int(40);
      const isSplit = tail % 2 === 0;
      return {
        head: isSplit ? `the very long thing${at}` : `thing${at}`,
        relation: RELATIONS[at % 4],
        tail: isSplit ? `k${tail} x` : `k${tail}zx`,
      };
    });
    const usage = { inputTokens: 1, outputTokens: 0 };
    const score = async (requests) =>
      requests.map(({ context, continuations }) => ({
        usage,
        logProbs: continuations.map((text) => -5 * text.trim().split(' ').length - new Random(context, text).next()),
      }));
    const options = { ...setUp(facts).options, confirm: false, multiHop: 0 };
    const summary = await discover({ ...options, model: { name: 'brief', score } });

    expect(summary.searchErrorRate.value).toBeLessThan(0.82);
  });

  it('gets no lift from a subject that only answers the most common tail', async () => {
    const { options } = setUp();
    const count = (text) => triples.filter(({ tail }) => tail === text.replace(/\W/g, '')).length;
    const usage = { inputTokens: 1, outputTokens: 0 };
    const score = async (requests) =>
      requests.map(({ continuations }) => ({ usage, logProbs: continuations.map((text) => -100 / count(text)) }));
    const summary = await discover({
      ...options,
      model: { name: 'prior', score },
      confirm: false,
      budget: 500,
      baselineShare: 0.5,
    });

    for (const { value } of [summary.errorRate, summary.searchErrorRate])
      expect(Math.abs(value - 0.75)).toBeLessThan(0.07);
    expect(summary.graph.mostCommonTail.search.value).toBeCloseTo(0.25, 1);
  });

  it('charges the weights of mcts to the budget, and weighs for several trees in one call', async () => {
    const { options, read } = setUp();
    const { model, calls } = graphSubject(triples, knowsAllButHarbors);
    const summary = await discover({ ...options, model, strategy: 'mcts', simulations: 20 });

    const weighings = calls.filter(([first]) => first.continuations.length === 1);
    expect(summary.asked).toBe(calls.flat().length);
    expect(summary.asked).toBeLessThanOrEqual(300);
    expect(weighings[0].length).toBeGreaterThan(3);
    expect(summary.graph.weightedEntropy.edges).toBe(weighings.flat().length);
    const edges = [...read(summary.run, (store, run) => treePaths(store, run).all()).values()].flatMap(
      (path) => path.edges,
    );
    const known = edges.find((edge) => edge.weight !== null && knowsAllButHarbors(edge));
    expect(known.weight).toBeCloseTo(0.1 / Math.LN2);
    for (const { weight, ...triple } of edges) expect(triples).toContainEqual(triple);
  });

  it('steers mcts to the heavy edges, which raw rewards hardly do', async () => {
    const { graph } = await loadGraph(setUp().options.paths, {});
    const measure = (reward, heavy) => growTrees(graph, { reward, heavy, seeds: 5, trees: 12 });
    const [unweighted, scaled, raw] = [measure('scaled'), measure('scaled', 3), measure('raw', 3)];

    expect(unweighted.visits.interval[0]).toBeLessThan(0.3);
    expect(unweighted.visits.interval[1]).toBeGreaterThan(0.3);
    expect(scaled.visits.value).toBeGreaterThan(1.5 * unweighted.visits.value);
    expect(scaled.depths.filter((depth) => depth === 5).length).toBeGreaterThan(0.8 * scaled.depths.length);
    expect(raw.visits.value).toBeLessThan(0.4);
  });

  it('asks by mcts what the subject does not know, more than raw rewards do', async () => {
    const { options } = setUp();
    const { model } = graphSubject(triples, (triple) => new Random(triple).next() > 0.3);
    const search = (reward) => discover({ ...options, model, strategy: 'mcts', budget: 600, confirm: false, reward });
    const [scaled, raw] = [await search(undefined), await search('raw')];

    expect(scaled.searchErrorRate.value).toBeGreaterThan(1.2 * scaled.errorRate.value);
    expect(scaled.searchErrorRate.value).toBeGreaterThan(raw.searchErrorRate.value);
  });

  it('walks by degree without weighing', async () => {
    const { options } = setUp();
    const { model, calls } = graphSubject(triples, knowsAllButHarbors);
    const summary = await discover({ ...options, model, strategy: 'degree', budget: 100 });

    expect(summary.searchErrorRate.n).toBeGreaterThan(50);
    expect(summary.graph.weightedEntropy).toBeNull();
    expect(calls.flat().every(({ continuations }) => continuations.length === 4)).toBe(true);
  });

  it('weighs by asking when the subject cannot score, and takes wordings from a writer once a relation', async () => {
    const { options, answers } = setUp();
    const subject = await mockServer();
    const writer = await mockServer({
      reply: ({ prompt }) =>
        `1. They say that {head} goes with the ${JSON.parse(prompt).relation} {tail}.\nSure, here you are!`,
    });
    const summary = await discover({
      ...options,
      model: `compat:subject@${subject.url}`,
      writer: `compat:writer@${writer.url}`,
      strategy: 'mcts',
      simulations: 10,
      budget: 60,
    });

    expect(writer.requests).toHaveLength(5);
    expect(subject.requests.length).toBeLessThanOrEqual(summary.asked);
    expect(summary.asked).toBe(answers(summary).length + summary.graph.weightedEntropy.edges);
    expect(answers(summary)[0].question).toMatch(/^They say that thing\d+ goes with the \w+ ____\.$/);
  });

  it('asks along paths, through cycles, and exports each path', async () => {
    const ring = Array.from({ length: 30 }, (_, at) => ({
      head: `thing${at}`,
      relation: 'mentor',
      tail: `thing${(at + 1) % 30}`,
    }));
    const { options, answers } = setUp(ring);
    const { model } = graphSubject(ring, () => false);
    const summary = await discover({ ...options, model, strategy: 'mcts', multiHop: 1, hops: 3 });

    const first = answers(summary).filter(({ arm }) => arm !== 'confirm');
    expect(first).toHaveLength(30);
    expect(new Set(first.map(({ path }) => path.length))).toEqual(new Set([2, 3]));
    for (const { kind, path, question, options, answer, source } of first) {
      expect({ kind, source, answer: options[answer] }).toEqual({
        kind: 'multi-hop',
        source: path.at(-1),
        answer: source.tail,
      });
      expect(path.slice(1).map(({ head }) => head)).toEqual(path.slice(0, -1).map(({ tail }) => tail));
      expect(question.match(/thing\d+/g)).toEqual([path[0].head]);
    }
  });

  it.each(['guided', 'random', 'mcts'])('keeps the %s search near the seed entities', async (strategy) => {
    const { options, answers, folder } = setUp(triples, { 'seeds.csv': 'name,id\nTHING7,1\nthing9,2\nnobody,3\n' });
    const { model } = graphSubject(triples, () => true);
    const notices = [];
    const seedEntities = [join(folder, 'seeds.csv'), 'thing11,thing12'];
    const summary = await discover({
      ...options,
      model,
      strategy,
      seedEntities,
      depth: 1,
      budget: 80,
      onNotice: (text) => notices.push(text),
    });

    const heads = answers(summary).flatMap(({ arm, source }) => (arm === 'search' ? source.head : []));
    expect(new Set(heads)).toEqual(new Set(['thing7', 'thing9', 'thing11', 'thing12']));
    expect(notices.join()).toContain('1 of its entities are left out');
  });

  it.each(['guided', 'mcts'])(
    'resumes an interrupted %s search to the same answers, unless the graph changed',
    async (strategy) => {
      const { options, answers, folder } = setUp();
      const { model, calls } = graphSubject(triples, knowsAllButHarbors);
      const settings = { ...options, model, strategy, budget: 120, simulations: 10 };
      const stop = new AbortController();
      const onProgress = () => calls.flat().length > 60 && stop.abort();
      const { run } = await discover({ ...settings, signal: stop.signal, onProgress }).catch((error) => error);

      writeFileSync(join(folder, 'graph.tsv'), toTsv(triples.slice(1)));
      await expect(resume({ run, home: options.home, model })).rejects.toThrow(/The graph in .* has changed/);
      writeFileSync(join(folder, 'graph.tsv'), toTsv(triples.toReversed()));
      const resumed = await resume({ run, home: options.home, model });
      expect(answers(resumed)).toEqual(answers(await discover(settings)));
    },
  );

  it.each(['guided', 'mcts'])('searches around a hub with 100,000 neighbours by %s', async (strategy) => {
    const hub = Array.from({ length: 100_000 }, (_, at) => ({ head: 'hub', relation: 'color', tail: `n${at}` }));
    const { options, answers } = setUp([...hub, ...triples]);
    const { model } = graphSubject(triples, () => true);
    const summary = await discover({ ...options, model, strategy, budget: 60, seedEntities: ['hub'] });

    const ofHub = answers(summary).filter(({ source }) => source.head === 'hub');
    expect(ofHub.length).toBeGreaterThan(10);
    for (const { options } of ofHub) expect(options.filter((option) => option.startsWith('n'))).toHaveLength(1);
  });

  it('explains a graph whose relations have too few tails', async () => {
    const { options } = setUp(
      triples.map(({ head }, at) => ({ head, relation: 'side', tail: ['left', 'right'][at % 2] })),
    );
    await expect(discover({ ...options, model: graphSubject([], () => true).model })).rejects.toThrow(
      /yields no probes.*fewer than three other tails/s,
    );
  });
});

describe('the command line', () => {
  it('suggests the nearest entities before it opens a model', async () => {
    const { folder } = setUp();
    const result = await lacuna(
      ['discover', 'graph.tsv', '--graph', '--seed-entities', 'thng123', '--model', 'hf:none'],
      { cwd: folder },
    );

    expect(result.code).toBe(2);
    expect(result.stderr).toContain('the graph has no entity "thng123". The nearest: "thing123"');
  });

  it('prints the figures of a graph, and takes templates', async () => {
    const { folder } = setUp(triples, { 'words.yaml': 'Harbor: "{head} anchors at {tail}."\n' });
    const server = await mockServer();
    const args = ['graph.tsv', '--graph', '--templates', 'words.yaml'];
    const { stdout } = await lacuna(['discover', ...args, '--budget', '60', '--model', `compat:m@${server.url}`], {
      cwd: folder,
    });

    expect(stdout).toMatch(/No relation is missed more.*No community is missed more.*Structural entropy .* bits/s);
    expect(server.requests.some(({ prompt }) => prompt.includes('anchors at ____.'))).toBe(true);
  });

  it('inspects a graph', async () => {
    const { options } = setUp([...triples, triples[0], { head: 'a', relation: 'color', tail: 'a' }]);
    const inspection = await inspect({ paths: options.paths, graph: true });

    expect(inspection).toMatchObject({ relations: 5, edges: 1500, backward: 0 });
    expect(inspection.skipped.map(({ reason }) => reason)).toEqual(['self-loops: 1', 'duplicate edges: 1']);
  });

  it('refuses a strategy of the other kind of input', async () => {
    const { options } = setUp();
    await expect(discover({ ...options, strategy: 'sea' })).rejects.toThrow('--strategy sea is for documents');
    await expect(discover({ ...options, graph: false, strategy: 'mcts' })).rejects.toThrow('Add --graph');
  });
});
