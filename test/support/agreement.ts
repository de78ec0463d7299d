/** How many of one text's runs of five words the other has too. */
export function sharedRuns(text: string, other: string): { shared: number; total: number } {
  const runsOf = (some: string): string[] => {
    const words = some.match(/[\p{L}\p{N}]+/gu) ?? [];
    return words.slice(4).map((_, index) => words.slice(index, index + 5).join(' '));
  };
  const known = new Set(runsOf(other));
  const runs = runsOf(text);
  return { shared: runs.filter((run) => known.has(run)).length, total: runs.length };
}
