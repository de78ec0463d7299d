import { jsonLines } from '../../files/output.js';
import { lettered, type SuiteFormat } from './suite.js';

export const inspectFormat: SuiteFormat = {
  files: (suite) => ({
    'task.py': `from pathlib import Path

from inspect_ai import Task, task
from inspect_ai.dataset import json_dataset
from inspect_ai.scorer import choice
from inspect_ai.solver import multiple_choice


@task
def ${suite.name}():
    probes = json_dataset(str(Path(__file__).with_name("probes.jsonl")))
    return Task(dataset=probes, solver=multiple_choice(), scorer=choice(), version=1)
`,
    'probes.jsonl': jsonLines(
      lettered(suite).map(({ id, source, question, options, letter }) => ({
        id,
        input: question,
        choices: options,
        target: letter,
        metadata: { source },
      })),
    ),
  }),
  command: () => 'inspect eval task.py --model PROVIDER/MODEL',
};
