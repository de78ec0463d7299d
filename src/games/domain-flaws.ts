import { type Action, alwaysRuledOut, type Domain, describeOutcome } from './domain.js';
import { duplicatesIn, type Flaw, type FlawKind, quote } from './flaw.js';

type Finding = [FlawKind, string];

/** `origin` names the file. */
export function domainFlaws(domain: Domain, origin: string): Flaw[] {
  const truths = new Set(domain.truths);
  const at = (place: string, findings: Iterable<Finding>): Flaw[] =>
    Array.from(findings, ([kind, message]) => ({ kind, place, message }));
  return [
    ...at(origin, nameFlaws(domain, truths)),
    ...domain.actions.flatMap((action) =>
      at(`${origin}, action ${quote(action.name)}`, [...ruleFlaws(action, truths), ...outcomeFlaws(action)]),
    ),
  ];
}

function* nameFlaws(domain: Domain, truths: ReadonlySet<string>): Generator<Finding> {
  const actions = domain.actions.map(({ name }) => name);
  for (const name of duplicatesIn(domain.truths)) yield ['duplicate-name', `The truth ${quote(name)} is listed twice.`];
  for (const name of duplicatesIn(actions)) yield ['duplicate-name', `The action ${quote(name)} is listed twice.`];
  for (const name of actions) if (truths.has(name)) yield ['name-clash', `${quote(name)} is a truth and an action.`];
  const exposed = new Set(domain.actions.flatMap(({ outcomes }) => outcomes.flatMap(({ rulesOut }) => rulesOut)));
  for (const truth of truths) if (!exposed.has(truth)) yield ['never-ruled-out', `Nothing rules out ${quote(truth)}.`];
}

function* ruleFlaws(action: Action, truths: ReadonlySet<string>): Generator<Finding> {
  const named = new Set(action.outcomes.flatMap(({ rulesOut }) => rulesOut));
  if (named.size === 0) yield ['useless-action', 'No outcome rules anything out.'];
  for (const name of named) if (!truths.has(name)) yield ['unknown-name', `${quote(name)} is not among the truths.`];
  for (const name of alwaysRuledOut(action)) yield ['always-ruled-out', `Every outcome rules out ${quote(name)}.`];
}

function* outcomeFlaws({ outcomes }: Action): Generator<Finding> {
  if (outcomes.length < 2) yield ['too-few-outcomes', 'An action needs two outcomes or more.'];
  const labels = outcomes.flatMap(({ label }) => label ?? []);
  for (const label of duplicatesIn(labels)) yield ['duplicate-outcome', `The outcome ${quote(label)} is listed twice.`];
  const ranged = outcomes.filter(({ range }) => range);
  if (ranged.length > 0 && labels.length > 0) yield ['mixed-outcomes', 'Some outcomes are labels and some ranges.'];
  for (const [index, outcome] of ranged.entries()) {
    const [low, high] = outcome.range!;
    if (low > high) yield ['reversed-range', `The range ${describeOutcome(outcome)} runs backwards.`];
    const other = ranged.slice(0, index).find(({ range }) => overlap(range!, outcome.range!));
    if (other) yield ['overlapping-ranges', `${describeOutcome(other)} overlaps ${describeOutcome(outcome)}.`];
  }
}

/** Ranges may meet at an end, as 0 to 5 and 5 to 10 do: a number drawn from within either is still clear. */
function overlap([lowA, highA]: [number, number], [lowB, highB]: [number, number]): boolean {
  if (lowA > highA || lowB > highB) return false;
  return lowA === highA || lowB === highB ? lowA <= highB && lowB <= highA : lowA < highB && lowB < highA;
}
