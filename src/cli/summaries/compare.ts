import colours from 'picocolors';
import type { Paired } from '../../evaluate/compare/figures.js';
import type { CompareSummary, Comparison } from '../../evaluate/compare/summary.js';
import { ungradedWarning } from '../../report/words/habits.js';
import { formatDifference, formatRate, table } from '../format.js';

export function describeComparison({ runs, comparisons, transfer, correlation }: CompareSummary): string[] {
  const labels = runs.map((_, index) => String.fromCharCode(65 + index));
  const matrix = <Cell>(cells: Cell[][], describe: (cell: Cell) => string): string[] =>
    table([['', ...labels], ...cells.map((row, index) => [labels[index]!, ...row.map(describe)])]);
  return [
    '',
    ...table(runs.map(({ run, model }, index) => [labels[index]!, run, model])),
    ...runs.flatMap(({ outcomes }, index) =>
      ungradedWarning(outcomes).map((warning) => colours.yellow(`${labels[index]}: ${warning}`)),
    ),
    ...comparisons.flatMap((comparison, index) => describePair(comparison, labels[index + 1]!)),
    '',
    `${colours.bold('Transfer:')} how often the column's model misses the row's gaps`,
    ...matrix(transfer, formatRate),
    '',
    `${colours.bold('Correlation')} of their errors, on the row's questions`,
    ...matrix(correlation, ({ n, value }) => (value === null ? 'not measured' : `${value.toFixed(2)} (n = ${n})`)),
  ];
}

function describePair(comparison: Comparison, other: string): string[] {
  const { difference, isSignificant, benchmarks, onlyA, onlyB } = comparison;
  if (difference.n === 0) return ['', `A and ${other} have no graded question in common.`];
  const verdict = isSignificant
    ? `${other} is ${onlyB > onlyA ? 'better' : 'worse'} than A`
    : `${other} and A do not differ beyond chance`;
  const row = (name: string, { a, b, difference: own }: Paired): string[] => [
    name,
    formatRate(a),
    formatRate(b),
    formatDifference(own),
  ];
  return [
    '',
    colours.bold(`${verdict}: ${formatDifference(difference)}.`),
    `A does better on ${onlyA} of ${difference.n} questions, and ${other} on ${onlyB}.`,
    '',
    ...table([
      ['Accuracy', 'A', other, 'Difference'],
      ...(benchmarks.length > 1 ? benchmarks.map((benchmark) => row(benchmark.name, benchmark)) : []),
      row(benchmarks.length === 0 ? 'Random probes' : 'All', comparison),
    ]),
  ];
}
