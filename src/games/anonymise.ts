import { Random } from '../stats/random.js';
import type { Domain } from './domain.js';
import type { Task } from './task.js';

export interface Anonymised {
  domain: Domain;
  translate(task: Task): Task;
}

/** Replaces every name with a symbol, so that only the rules can tell the answer. The numbers in the symbols are random. */
export function anonymise(domain: Domain, seed: number): Anonymised {
  const random = new Random(seed, 'symbols', domain.name);
  const symbols = (letter: string, names: readonly string[]): ((name: string) => string) => {
    const table = new Map(random.shuffle([...new Set(names)]).map((name, index) => [name, `${letter}${index + 1}`]));
    return (name) => table.get(name) ?? `${letter}0`;
  };
  const truth = symbols('T', domain.truths);
  const action = symbols(
    'A',
    domain.actions.map(({ name }) => name),
  );
  const labels = new Map<string, (name: string) => string>();
  const actions = domain.actions.map(({ name, outcomes }) => {
    const label = symbols(
      'O',
      outcomes.flatMap((outcome) => outcome.label ?? []),
    );
    if (!labels.has(name) && outcomes.some((outcome) => outcome.label)) labels.set(name, label);
    return {
      name: action(name),
      outcomes: outcomes.map(({ range, label: text, rulesOut }) => ({
        ...(range ? { range } : { label: label(text!) }),
        rulesOut: rulesOut.map(truth),
      })),
    };
  });
  const observed = (name: string, value: unknown): unknown => {
    const symbol = labels.get(name)?.(String(value));
    return symbol === undefined || symbol === 'O0' ? value : symbol;
  };
  return {
    domain: { name: 'Anonymous', truths: domain.truths.map(truth), actions },
    translate: (task) => ({
      ...task,
      truths: task.truths.map(truth),
      actions: task.actions.map(action),
      observations: new Map(task.actions.map((name) => [action(name), observed(name, task.observations.get(name))])),
      validTruths: task.validTruths.map(truth),
    }),
  };
}
