/** The search has outgrown its limits. */
export class TooLarge extends Error {}

export function unlessTooLarge<Value>(work: () => Value): Value | null {
  try {
    return work();
  } catch (error) {
    if (error instanceof TooLarge) return null;
    throw error;
  }
}

/** 16 bytes a slot, and half of the slots are kept free: 128 MiB. */
export const MAX_STATES = 2 ** 22;

/** A hash table from a state to a number that is not 0. A slot's key and value lie side by side, in one cache line. */
export class StateTable {
  private keys = new Int32Array(4 * 64);
  private values = new Float64Array(this.keys.buffer);
  private size = 0;

  /** 0 for a state that was never set. */
  get(truths: number, actions: number): number {
    return this.values[2 * this.find(truths, actions) + 1]!;
  }

  set(truths: number, actions: number, value: number): void {
    const slot = this.find(truths, actions);
    if (this.keys[4 * slot] === 0) this.size++;
    this.keys[4 * slot] = truths;
    this.keys[4 * slot + 1] = actions;
    this.values[2 * slot + 1] = value;
    if (8 * this.size > this.keys.length) this.grow();
  }

  private find(truths: number, actions: number): number {
    const { keys } = this;
    const last = (keys.length >> 2) - 1;
    const mixed = Math.imul(truths, 0x9e3779b1) ^ Math.imul(actions, 0x85ebca6b);
    let slot = Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> Math.clz32(last);
    while (keys[4 * slot] !== 0 && (keys[4 * slot] !== truths || keys[4 * slot + 1] !== actions)) {
      slot = (slot + 1) & last;
    }
    return slot;
  }

  private grow(): void {
    if (this.size > MAX_STATES) throw new TooLarge();
    const { keys, values } = this;
    this.keys = new Int32Array(2 * keys.length);
    this.values = new Float64Array(this.keys.buffer);
    this.size = 0;
    for (let slot = 0; 4 * slot < keys.length; slot++) {
      if (keys[4 * slot] !== 0) this.set(keys[4 * slot]!, keys[4 * slot + 1]!, values[2 * slot + 1]!);
    }
  }
}
