import { type Board, chancesOf, countBits, lowestBit, reachOf } from '../board.js';
import { TooLarge } from './table.js';

export const MAX_POSITIONS = 2 ** 16;

/** An outcome that leaves two truths or more. */
export interface Branch {
  chance: number;
  position: Position;
}

/** What all positions of one board share. */
export class Positions {
  readonly reaches: Int32Array;
  private readonly known = new Map<number, Position>();

  constructor(readonly board: Board) {
    this.reaches = Int32Array.from(board.actions, reachOf);
  }

  of(truths: number): Position {
    let position = this.known.get(truths);
    if (position) return position;
    if (this.known.size >= MAX_POSITIONS) throw new TooLarge();
    position = new Position(this, truths);
    this.known.set(truths, position);
    return position;
  }
}

/** A set of remaining truths, with all that follows from it whichever actions remain. */
export class Position {
  /** The actions that can rule one of the truths out. Any other wastes a step. */
  readonly useful: number;
  private branchesByAction: Branch[][] | undefined;
  private twinSets: number[] | undefined;
  private readonly horizons: number[] = [];

  constructor(
    private readonly positions: Positions,
    readonly truths: number,
  ) {
    this.useful = positions.reaches.reduce((useful, reach, action) => useful | (reach & truths && 1 << action), 0);
  }

  /** For each action, the likeliest branch first. */
  get branches(): Branch[][] {
    this.branchesByAction ??= this.positions.board.actions.map((outcomes, action) => {
      const branches: Branch[] = [];
      if ((this.useful & (1 << action)) === 0) return branches;
      for (const { left, chance } of chancesOf(outcomes, this.truths)) {
        if (countBits(left) > 1) branches.push({ chance, position: this.positions.of(left) });
      }
      return branches.sort((a, b) => b.chance - a.chance);
    });
    return this.branchesByAction;
  }

  /** The sets of actions that do the very same to these truths. */
  get twins(): number[] {
    this.twinSets ??= this.findTwins();
    return this.twinSets;
  }

  /** One mask for all that differ only in useless actions, or in which of some twins remain. */
  canonical(actions: number): number {
    let mask = actions & this.useful;
    for (const twins of this.twins) {
      let dropped = twins;
      for (let kept = mask & twins; kept !== 0; kept &= kept - 1) dropped &= dropped - 1;
      mask = (mask | twins) ^ dropped;
    }
    return mask;
  }

  /**
   * The optimum of an easier game, which ends after `steps` at the latest and lets every action be taken again. It is a
   * lower bound for any state in which each truth is within reach of that many actions: before so many steps, the real
   * game too can only end with one truth left.
   */
  horizon(steps: number): number {
    if (steps <= 1) return steps;
    const { horizons } = this;
    while (horizons.length <= steps) horizons.push(0);
    if (horizons[steps] !== 0) return horizons[steps]!;
    let best = Number.POSITIVE_INFINITY;
    for (let rest = this.useful; rest !== 0; rest &= rest - 1) {
      let cost = 1;
      for (const { chance, position } of this.branches[lowestBit(rest)]!) cost += chance * position.horizon(steps - 1);
      best = Math.min(best, cost);
    }
    horizons[steps] = best;
    return best;
  }

  private findTwins(): number[] {
    const { board, reaches } = this.positions;
    const effect = (action: number): string =>
      board.actions[action]!.map((ruledOut) => ruledOut & this.truths)
        .filter((ruledOut) => ruledOut !== this.truths)
        .sort()
        .join();
    const sets: number[] = [];
    for (let rest = this.useful; rest !== 0; ) {
      const first = lowestBit(rest);
      let twins = 1 << first;
      for (let others = rest ^ twins; others !== 0; others &= others - 1) {
        const other = lowestBit(others);
        const hasSameReach = ((reaches[first]! ^ reaches[other]!) & this.truths) === 0;
        if (hasSameReach && effect(first) === effect(other)) twins |= 1 << other;
      }
      if (countBits(twins) > 1) sets.push(twins);
      rest ^= twins;
    }
    return sets;
  }
}
