import type { MockRequest } from './mock-server.js';

/** Rows whose right option is always the first in the file. */
export function quizRows(count: number): { question: string; options: string[]; answer: string }[] {
  return Array.from({ length: count }, (_, row) => ({
    question: `What is item ${row}?`,
    options: ['right', 'wrong x', 'wrong y', 'wrong z'],
    answer: 'A',
  }));
}

/** The reply that names the first lettered option which `isWanted` accepts. */
export function pickOption({ prompt }: MockRequest, isWanted: (option: string) => boolean): string {
  const lettered = [...prompt.matchAll(/^([A-Z])\. (.*)$/gm)];
  return `Answer: ${lettered.find(([, , option]) => isWanted(option!))?.[1]}`;
}

/** A subject for `quizRows` that is right on the rows which it knows. */
export function knowing(knows: (row: number) => boolean): (request: MockRequest) => string {
  return (request) => {
    const isKnown = knows(Number(/item (\d+)/.exec(request.prompt)![1]));
    return pickOption(request, (option) => (option === 'right') === isKnown);
  };
}
