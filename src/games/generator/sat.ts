import Logic, { type Solver } from 'logic-solver';

/** Reading a solution takes time for every variable so far, and a new MiniSat takes milliseconds to start. */
const RENEW_AFTER_VARIABLES = 500;

/** A variable is a positive number and its negation the negative one. A clause holds if one of its terms does. */
export interface Formula {
  variable(): number;
  clause(terms: readonly number[]): void;
  atMost(limit: number, terms: readonly number[]): void;
}

/** Solves one small formula after another in a shared MiniSat, where each holds only under an assumption of its own. */
export class Sat {
  private solver: Solver | undefined;
  private variables = 0;

  /** `write` states the formula, and returns the items to choose from. The result is those that came out true. */
  choose<Item extends { variable: number }>(write: (formula: Formula) => Item[]): Item[] | undefined {
    if (!this.solver || this.variables > RENEW_AFTER_VARIABLES) [this.solver, this.variables] = [new Logic.Solver(), 0];
    const { solver } = this;
    const variable = (): number => solver.getVarNum(`v${this.variables++}`);
    return Logic.disablingAssertions(() => {
      const assumption = variable();
      const formula: Formula = {
        variable,
        clause: (terms) => solver.require(Logic.or(-assumption, terms)),
        atMost: (limit, terms) => atMost(formula, limit, terms),
      };
      const items = write(formula);
      const solution = solver.solveAssuming(assumption);
      return solution ? items.filter((item) => solution.evaluate(item.variable)) : undefined;
    });
  }
}

/** Sinz's sequential counter: after each term, `reached[k]` is true if more than k of those so far are. */
function atMost(formula: Formula, limit: number, terms: readonly number[]): void {
  if (terms.length <= limit) return;
  let reached: number[] = [];
  for (const term of terms) {
    const before = reached;
    if (before.length === limit) formula.clause([-term, -before[limit - 1]!]);
    reached = Array.from({ length: Math.min(limit, before.length + 1) }, (_, count) => {
      const next = formula.variable();
      formula.clause(count === 0 ? [-term, next] : [-term, -before[count - 1]!, next]);
      if (count < before.length) formula.clause([-before[count]!, next]);
      return next;
    });
  }
}
