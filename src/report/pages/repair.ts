import { Corpus } from '../../corpus/corpus.js';
import { corpusNote } from '../../discover/corpus/record.js';
import { chunk } from '../../lists.js';
import type { CurvePoint } from '../../models/training.js';
import { count, duration, formatDifference, percent } from '../../print/format.js';
import type { Changed } from '../../repair/proof/compare.js';
import { GROUPS } from '../../repair/proof/sets.js';
import { searchBehind, taughtRunOf } from '../../repair/settle.js';
import type { RepairSummary } from '../../repair/summary.js';
import { mean } from '../../stats/sums.js';
import type { Block, Cell, LinePoint, Section, Table, Tile } from '../page.js';
import { faultSets, GROUP_LABELS, lengthRows, proofSets, repairHeadline } from '../words/repair.js';
import { gateTile } from './evaluation.js';
import { type Body, type Entry, errorCell, markOf, rateCell, rounded, shortName } from './frame.js';
import { lessonMap } from './lesson-map.js';
import { linkToChanged, repairAnswers } from './repair-answers.js';

const CURVE_POINTS = 150;
const TILES = 3;

export function repairBody({ store, run, summary }: Entry<RepairSummary>): Body {
  const { after, gate, model, facts, heldOut, wordings } = summary;
  const hasSearch = run.settings.run !== undefined || run.settings.verify !== undefined;
  const search = hasSearch ? searchBehind(store, taughtRunOf(store, run.id))?.id : undefined;
  const record = search === undefined ? undefined : corpusNote(store, search).get();
  const corpus = record && new Corpus(store, record.corpus);
  const taught = `${count(facts, 'fact')} were put into ${count(wordings.trained, 'wording')} to train ${shortName(model)} on, and ${heldOut} were held out.`;
  return {
    kicker: 'Repair',
    headline: repairHeadline(summary),
    lead: after.repaired.n > 0 ? [taught] : [],
    warnings: [...(gate?.reasons ?? []), ...summary.warnings],
    tiles: [
      ...changeTiles(summary),
      ...(gate ? [gateTile(gate.isMet, `known facts may fall by ${percent(gate.maxForgetting)}`)] : []),
    ],
    sections: [
      proofSection(summary),
      harmSection(summary),
      {
        title: 'Answers, side by side',
        intro: 'The same question, before and after the repair. The lost ones come first.',
        blocks: repairAnswers({ store, run, summary }, corpus),
      },
      trainingSection(summary),
      {
        title: 'Where the training data lies',
        blocks: search === undefined ? [] : lessonMap(store, run.id, search, corpus),
      },
      { title: 'Files', blocks: filesTable(summary) },
    ],
  };
}

/** The first sets, and any other that fell beyond chance. */
function changeTiles(summary: RepairSummary): Tile[] {
  return proofSets(summary)
    .filter(({ change }, index) => change.n > 0 && (index < TILES || change.interval[1] < 0))
    .map(({ name, before, after, change, lost, gained }): Tile => {
      const counts =
        lost && gained
          ? `${lost.count} lost and ${gained.count} gained, of ${count(change.n, 'question')}`
          : `n = ${change.n}`;
      return {
        label: name,
        value: `${percent(before.value)} → ${percent(after.value)}`,
        detail: `${counts}. In all, ${formatDifference(change)}.`,
        tone: change.interval[0] > 0 ? 'good' : change.interval[1] < 0 ? 'bad' : undefined,
        link: lost?.count ? linkToChanged(name, 'Lost', `Read the ${lost.count} lost`) : undefined,
      };
    });
}

function proofSection(summary: RepairSummary): Section {
  const sets = proofSets(summary);
  const blocks: Block[] = [
    {
      type: 'intervals',
      axis: { label: 'Accuracy, with 95% interval', isShare: true },
      series: ['Before', 'After'],
      isChange: true,
      rows: sets.map(({ name, before, after }) => ({ label: name, marks: [before, after].map(markOf) })),
    },
    {
      type: 'table',
      columns: ['Accuracy', 'Before', 'After', 'Lost', 'Gained', 'Change'],
      rows: sets.map(({ name, before, after, change, lost, gained }) => [
        name,
        rateCell(before),
        rateCell(after),
        ...(change.n > 0 && lost && gained
          ? [countCell(name, 'Lost', lost), countCell(name, 'Gained', gained)]
          : ['', '']),
        change.n > 0 ? formatDifference(change) : '',
      ]),
    },
  ];
  if (summary.rounds.length > 1) {
    const rows = summary.rounds.map(({ facts, after }, index) => [
      `Round ${index + 1}`,
      String(facts),
      ...GROUPS.map((group) => rateCell(after[group])),
    ]);
    blocks.push({
      type: 'table',
      title: 'Accuracy after each round',
      columns: ['Round', 'New facts', ...Object.values(GROUP_LABELS)],
      rows,
    });
  }
  const intro =
    'Each figure is the share of right answers. An answer is lost if it was right before and is not now, and gained the other way round. ' +
    'Held-out gaps show how much would have risen without being taught, and known facts show what was forgotten.';
  return { title: 'Before and after', intro, blocks: sets.length > 0 ? blocks : [] };
}

function countCell(name: string, way: 'Lost' | 'Gained', { count }: Changed): Cell {
  return count > 0 ? linkToChanged(name, way, String(count)) : '0';
}

function harmSection(summary: RepairSummary): Section {
  const faults = faultSets(summary);
  const rates = faults.map(({ name, before, after, change }): Cell[] => [
    name,
    ...[before, after].map(errorCell),
    formatDifference(change),
  ]);
  rates.push(...lengthRows(summary).map((row) => [...row, '']));
  const examples = faults.flatMap(({ name, new: worse }) =>
    (worse?.examples ?? []).map(({ question, before, after }) => [name, question, before, after]),
  );
  const tables: (Table & Block)[] = [
    { type: 'table', columns: ['Share of replies', 'Before', 'After', 'Change'], rows: rates },
    {
      type: 'table',
      title: 'Replies that got worse',
      columns: ['Fault', 'Question', 'Before', 'After'],
      rows: examples,
    },
  ];
  return {
    title: 'Harm to the rest of the model',
    intro: 'Training can teach a model its facts and still spoil how it talks. None of these shares should rise.',
    blocks: tables.filter(({ rows }) => rows.length > 0),
  };
}

function trainingSection({ training }: RepairSummary): Section {
  if (!training) return { title: 'Training', blocks: [] };
  const { curve, tokens, seconds } = training;
  const size = Math.ceil(curve.length / CURVE_POINTS);
  const chart = (title: string, name: string, key: keyof CurvePoint): Block => {
    const points = chunk(curve, size).map(
      (steps, at): LinePoint => [at * size + steps.length, rounded(mean(steps.map((step) => step[key])))],
    );
    return { type: 'lines', isHalf: true, title, x: { label: 'Step' }, y: { label: name }, series: [{ name, points }] };
  };
  return {
    title: 'Training',
    intro: `${count(curve.length, 'step')} over ${count(tokens, 'token')}, in ${duration(1000 * seconds)}.`,
    blocks: [
      chart('Loss on the lessons', 'Loss', 'loss'),
      chart('Drift from the original model on other facts', 'KL divergence', 'drift'),
    ],
  };
}

function filesTable({ adapter, wholeModel, trainingData, detector }: RepairSummary): Block[] {
  const outputs = { Adapter: adapter, 'Whole model': wholeModel, 'Training data': trainingData, Detector: detector };
  const rows = Object.entries(outputs).flatMap(([name, path]) => (path ? [[name, path]] : []));
  return rows.length > 0 ? [{ type: 'table', columns: ['What', 'Where'], rows }] : [];
}
