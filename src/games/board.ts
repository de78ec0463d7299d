/** A task's rules without names. A set of truths or of actions is a mask, with one bit for each. */
export interface Board {
  truthCount: number;
  /** For each action, the truths that each of its outcomes rules out. */
  actions: number[][];
}

/** The truths that are left, and the actions not yet taken. */
export interface State {
  truths: number;
  actions: number;
}

export function firstState({ truthCount, actions }: Board): State {
  return { truths: 2 ** truthCount - 1, actions: 2 ** actions.length - 1 };
}

export function nextState({ truths, actions }: State, action: number, ruledOut: number): State {
  return { truths: truths & ~ruledOut, actions: actions & ~(1 << action) };
}

/** The truths that an action can rule out. */
export function reachOf(outcomes: readonly number[]): number {
  return outcomes.reduce((reach, ruledOut) => reach | ruledOut, 0);
}

/** The truths that must be valid: the only one left, or those that no remaining action can rule out. */
export function provenTruths(board: Board, { truths, actions }: State): number {
  if (countBits(truths) <= 1) return truths;
  return members(actions).reduce((left, action) => left & ~reachOf(board.actions[action]!), truths);
}

/** Whether there is nothing more to find out. */
export function isSettled(board: Board, state: State): boolean {
  return state.truths === 0 || provenTruths(board, state) !== 0;
}

/** What an action may leave of the truths. An outcome's chance is proportional to the number that it leaves. */
export function chancesOf(outcomes: readonly number[], truths: number): { left: number; chance: number }[] {
  const chances: { left: number; chance: number }[] = [];
  let total = 0;
  for (const ruledOut of outcomes) total += countBits(truths & ~ruledOut);
  for (const ruledOut of outcomes) {
    const left = truths & ~ruledOut;
    const same = chances.find((other) => other.left === left);
    if (same) same.chance += countBits(left) / total;
    else if (left !== 0) chances.push({ left, chance: countBits(left) / total });
  }
  return chances;
}

export function countBits(mask: number): number {
  const pairs = mask - ((mask >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export function lowestBit(mask: number): number {
  return 31 - Math.clz32(mask & -mask);
}

/** The positions of a mask's bits, in order. */
export function members(mask: number): number[] {
  const positions: number[] = [];
  for (let rest = mask; rest !== 0; rest &= rest - 1) positions.push(lowestBit(rest));
  return positions;
}
