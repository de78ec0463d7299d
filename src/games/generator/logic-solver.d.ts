/** The part of logic-solver (MiniSat, compiled to JavaScript) that Lacuna uses. The package has no types. */
declare module 'logic-solver' {
  type Operand = number | object | readonly Operand[];

  interface Solution {
    evaluate(variable: number): boolean;
  }

  export interface Solver {
    getVarNum(name: string): number;
    require(formula: Operand): void;
    solveAssuming(formula: Operand): Solution | null;
  }

  const Logic: {
    Solver: new () => Solver;
    or(...operands: Operand[]): object;
    disablingAssertions<Value>(work: () => Value): Value;
  };
  export default Logic;
}
