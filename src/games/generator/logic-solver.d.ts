/** MiniSat as logic-solver ships it. The package's own layer of formulas above it doubles the time of a small problem. */
declare module 'logic-solver/minisat_wrapper.js' {
  export default class MiniSat {
    ensureVar(variable: number): void;
    addClause(terms: readonly number[]): boolean;
    solveAssuming(variable: number): boolean;
    /** By variable, counted from 1. */
    getSolution(): boolean[];
  }
}
