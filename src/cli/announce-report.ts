import { messageOf } from '../errors.js';
import type { RunSummary } from '../history/jobs.js';
import { writeReport } from '../report/write.js';
import { withStore } from '../store/store.js';
import { plain } from './format.js';

/** Writes a run's report and says where it is, or why there is none. The run's own result stands either way. */
export async function announceReport(summary: RunSummary, home: string | undefined): Promise<string> {
  try {
    return `Report: ${plain(await withStore({ home }, (store) => writeReport(store, [summary])))}`;
  } catch (error) {
    return plain(`No report was written. ${messageOf(error)} To try again: lacuna report ${summary.run} --out FILE`);
  }
}
