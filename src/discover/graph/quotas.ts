import { memoise } from '../../memo.js';
import { edgeOf, pathOf } from '../../record/fact.js';
import type { Probe } from '../../record/probe.js';
import type { Wording } from '../../record/wording.js';
import type { PathWriter } from '../../writing/graph/path-writer.js';
import { type Leak, leakAfter, leakOf } from '../../writing/guessing.js';

/** The largest share of a search that one relation, head or tail may take. */
const SHARES = [
  ['relationOf', 0.5],
  ['headOf', 0.05],
  ['tailOf', 0.05],
] as const;
/** A way of guessing may be right in so many probes more or fewer than by chance, and in this share of them besides. */
const LEAK_LIMIT = { probes: 2, share: 0.01 };
const REMEMBERED_PROBES = 20_000;

type Leaks = Record<'first' | 'confirmation', Leak>;

/** Keeps a search's probes varied, and as hard to guess as random ones. */
export class Quotas {
  private readonly tally = new Map<string, number>();
  private readonly leaked: Leaks = { first: [], confirmation: [] };
  private readonly leaksOf = memoise((probe: Probe) => this.measureLeaks(probe), REMEMBERED_PROBES);
  private total = 0;

  constructor(private readonly writer: PathWriter) {}

  /** `coming` is how many more probes this step will take. */
  hasRoom(edge: number, coming: number): boolean {
    const { graph } = this.writer;
    return SHARES.every(
      ([part, share]) => this.countOf(`${part} ${graph[part][edge]}`) < share * (this.total + coming),
    );
  }

  /**
   * Whether every way of guessing stays at chance in this wording. Otherwise a search would get its lift by pitting rare
   * or long names against common or short ones.
   */
  staysFair(probe: Probe, wording: keyof Leaks): boolean {
    const limit = LEAK_LIMIT.probes + LEAK_LIMIT.share * this.total;
    return this.leaksOf(probe)[wording].every((excess, at) => {
      const before = this.leaked[wording][at] ?? 0;
      return Math.abs(before + excess) <= Math.max(limit, Math.abs(before));
    });
  }

  add(edge: number, probe: Probe): void {
    for (const [part] of SHARES) {
      const key = `${part} ${this.writer.graph[part][edge]}`;
      this.tally.set(key, this.countOf(key) + 1);
    }
    for (const wording of ['first', 'confirmation'] as const)
      this.leaked[wording] = this.leaksOf(probe)[wording].map((excess, at) => excess + (this.leaked[wording][at] ?? 0));
    this.total++;
  }

  private countOf(key: string): number {
    return this.tally.get(key) ?? 0;
  }

  private measureLeaks({ fact, wordings, confirmation }: Probe): Leaks {
    const { graph, distractors } = this.writer;
    if (!distractors) return { first: [], confirmation: [] };
    const leakIn = ({ options = [], answer }: Wording): Leak => {
      const wrong = options.filter((option) => option !== answer);
      return [
        ...distractors.leakOf(
          graph.findEdge(edgeOf(fact)!)!,
          wrong.map((option) => graph.findEntity(option)!),
          graph.findEntity(pathOf(fact)![0]!.head),
        ),
        // By likelihood, a model favours few words even more than few letters.
        ...leakOf([[answer, ...wrong].map((option) => option.split(/[ -]/).length)]),
      ];
    };
    const first = leakIn(wordings[0]);
    return { first, confirmation: leakAfter(first, leakIn(confirmation!)) };
  }
}
