import type { Domain } from './domain.js';
import type { Task } from './task.js';

/** Equal for texts that differ only in case, spacing, a full stop, or how Unicode composes them. */
export function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim().replace(/\.$/, '');
}

/** A task that was typed or saved in another spelling, in that of its domain. */
export function respell(task: Task, domain: Domain): Task {
  const actionNames = domain.actions.map(({ name }) => name);
  const asTruth = (name: string): string => spelledAs(domain.truths, name);
  const asAction = (name: string): string => spelledAs(actionNames, name);
  const observations = [...task.observations].map(([given, value]): [string, unknown] => {
    const name = asAction(given);
    const labels = domain.actions[actionNames.indexOf(name)]?.outcomes.flatMap(({ label }) => label ?? []) ?? [];
    return [name, typeof value === 'string' ? spelledAs(labels, value) : value];
  });
  return {
    ...task,
    truths: task.truths.map(asTruth),
    actions: task.actions.map(asAction),
    observations: new Map(observations),
    validTruths: task.validTruths.map(asTruth),
  };
}

/** The text as it is, unless exactly one of the names is another spelling of it. */
function spelledAs(names: readonly string[], text: string): string {
  if (names.includes(text)) return text;
  const alike = names.filter((name) => fold(name) === fold(text));
  return alike.length === 1 ? alike[0]! : text;
}
