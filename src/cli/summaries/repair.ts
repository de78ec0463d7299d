import colours from 'picocolors';
import { chunk } from '../../lists.js';
import type { RepairSummary } from '../../repair/summary.js';
import { faultSets, lengthRows, proofSets, repairHeadline } from '../../report/words/repair.js';
import { mean } from '../../stats/sums.js';
import type { Printout } from '../command.js';
import { count, duration, formatDifference, formatRate, percent, plain, table } from '../format.js';

const BARS = '▁▂▃▄▅▆▇█';
const CURVE_WIDTH = 30;
const EXAMPLES = 2;

export function printRepair(summary: RepairSummary): Printout {
  const { gate, warnings } = summary;
  const sections = [
    [colours.bold(plain(repairHeadline(summary))), ...warnings.map((warning) => colours.yellow(plain(warning)))],
    proofTable(summary),
    faultTable(summary),
    describeExamples(summary),
    [...describeRounds(summary), ...describeTraining(summary)],
    describeOutputs(summary),
    gate?.isMet
      ? [`The gate is met: the loss on known facts is at most ${percent(gate.maxForgetting)}, with 95% confidence.`]
      : [],
  ];
  const lines = sections.flatMap((section) => (section.length > 0 ? ['', ...section] : []));
  const unmetGate = gate && !gate.isMet ? ['The gate is not met.', ...gate.reasons].join('\n') : undefined;
  return { json: summary, lines, unmetGate };
}

function proofTable(summary: RepairSummary): string[] {
  const rows = proofSets(summary).map((set) => [
    set.name,
    formatRate(set.before),
    formatRate(set.after),
    set.change.n > 0 ? formatDifference(set.change) : '',
    ...[set.lost, set.gained].map((changed) => (changed && set.change.n > 0 ? String(changed.count) : '')),
  ]);
  return rows.length > 0 ? table([['Accuracy', 'Before', 'After', 'Change', 'Lost', 'Gained'], ...rows]) : [];
}

function faultTable(summary: RepairSummary): string[] {
  const rows = faultSets(summary).map(({ name, before, after }) => [name, formatRate(before), formatRate(after)]);
  rows.push(...lengthRows(summary));
  return rows.length > 0 ? table([['Harm', 'Before', 'After'], ...rows]) : [];
}

/** The JSON has more of each, and the report all. */
function describeExamples(summary: RepairSummary): string[] {
  const [sets, faults] = [proofSets(summary), faultSets(summary)];
  const kinds = {
    Gained: sets.flatMap(({ gained }) => gained?.examples.slice(0, 1) ?? []).slice(0, 1),
    Lost: sets.flatMap(({ lost, set }) => (/(?:known|general)$/.test(set) ? (lost?.examples.slice(0, 1) ?? []) : [])),
    Worse: faults.flatMap((fault) => (fault.change.value > 0 ? (fault.new?.examples.slice(0, 1) ?? []) : [])),
  };
  const short = (text: string): string => plain(text.replace(/\s+/g, ' ').replace(/^(.{110}).+/u, '$1…'));
  return Object.entries(kinds).flatMap(([kind, examples]) =>
    examples
      .slice(0, EXAMPLES)
      .flatMap(({ question, before, after }) => [
        `${kind}: ${short(question)}`,
        `  before  ${short(before)}`,
        `  after   ${short(after)}`,
      ]),
  );
}

function describeRounds({ rounds }: RepairSummary): string[] {
  return (rounds.length > 1 ? rounds : []).map(
    ({ search, facts, after }, index) =>
      `Round ${index + 1}: ${count(facts, 'new fact')} from ${search}; then ${percent(after.repaired.value)} of the ` +
      `repaired facts and ${percent(after.known.value)} of the known ones were right.`,
  );
}

function describeTraining({ training }: RepairSummary): string[] {
  if (!training) return [];
  const { curve, tokens, seconds } = training;
  const losses = chunk(curve, Math.ceil(curve.length / CURVE_WIDTH)).map((steps) =>
    mean(steps.map(({ loss }) => loss)),
  );
  const bars = losses.map((loss) => BARS[Math.round(((BARS.length - 1) * loss) / (Math.max(...losses) || 1))]).join('');
  const effort = `${count(curve.length, 'step')}, ${count(tokens, 'token')}, ${duration(1000 * seconds)}`;
  return [`Loss ${losses[0]!.toFixed(2)} ${bars} ${losses.at(-1)!.toFixed(2)} (${effort})`];
}

function describeOutputs({ run, mode, tuned, adapter, wholeModel, trainingData, detector }: RepairSummary): string[] {
  const outputs = { Adapter: adapter, 'Whole model': wholeModel, 'Training data': trainingData, Detector: detector };
  const lines = table(Object.entries(outputs).flatMap(([name, path]) => (path ? [[name, path]] : [])));
  if (mode === 'data-only')
    return [...lines, `Once a model is tuned on it: lacuna repair --verify ${run} --model <model>`];
  return mode === 'train' && tuned
    ? [...lines, `Any command takes the repaired model: --model ${plain(tuned)}`]
    : lines;
}
