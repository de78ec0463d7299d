import MiniSat from 'logic-solver/minisat_wrapper.js';

/** Reading a solution takes time for every variable so far, and a new MiniSat takes milliseconds to start. */
const RENEW_AFTER_VARIABLES = 2000;

/** A variable is a positive number and its negation the negative one. A clause holds if one of its terms does. */
export interface Formula {
  variable(): number;
  clause(terms: readonly number[]): void;
  atMost(limit: number, terms: readonly number[]): void;
}

/** Solves one small formula after another in a shared MiniSat, where each holds only under an assumption of its own. */
export class Sat {
  private solver = new MiniSat();
  private variables = 0;

  /** `write` states the formula, and returns the items to choose from. The result is those that came out true. */
  choose<Item extends { variable: number }>(write: (formula: Formula) => Item[]): Item[] | undefined {
    if (this.variables > RENEW_AFTER_VARIABLES) [this.solver, this.variables] = [new MiniSat(), 0];
    const { solver } = this;
    const assumption = ++this.variables;
    const formula: Formula = {
      variable: () => ++this.variables,
      clause: (terms) => solver.addClause([-assumption, ...terms]),
      atMost: (limit, terms) => atMost(formula, limit, terms),
    };
    const items = write(formula);
    solver.ensureVar(this.variables);
    const solution = solver.solveAssuming(assumption) ? solver.getSolution() : undefined;
    solver.addClause([-assumption]);
    return solution && items.filter(({ variable }) => solution[variable]);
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
