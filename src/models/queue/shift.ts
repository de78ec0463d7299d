import { setMaxListeners } from 'node:events';
import { type Job, Worker } from 'bullmq';
import { pause } from '../traffic/pause.js';
import { type Connection, channelOf } from './connection.js';
import { jobSchema, KEY_PREFIX } from './job.js';
import { sendReply } from './reply.js';
import { announce, queueOf, RENEWAL_MS } from './roster.js';
import type { Station } from './station.js';

export interface Duty {
  label: string;
  stations: readonly Station[];
  /** Ends the shift in good order: the calls under way are finished, and no more are begun. */
  signal: AbortSignal;
  /** Called once the coordinators can see the worker. */
  onReady(): void;
  onAnswered(requests: number): void;
  onNotice(message: string): void;
}

/** Serves jobs over one connection, until that is lost or the worker is stopped. */
export async function workShift(connection: Connection, duty: Duty): Promise<void> {
  const { label, stations, signal } = duty;
  const { redis } = connection;
  setMaxListeners(0, connection.signal);

  async function serve(station: Station, { id, data }: Job<unknown>): Promise<void> {
    const job = jobSchema.safeParse(data).data;
    if (!job) return duty.onNotice('A job that is no call to the model was dropped.');
    // Nobody pays for the job of a dead coordinator, or for one that Redis has brought back from its disk.
    const [, listeners] = (await redis.pubsub('NUMSUB', channelOf('coordinator', job.from))) as [string, number];
    if (listeners === 0) return;
    const reply = await station.answer(job, connection.signal);
    await sendReply(connection, job.from, id!, { ...reply, worker: label });
    duty.onAnswered(reply.results.length);
  }

  const fail = (error: unknown): void => connection.close(error);
  const workers = stations.map((station) =>
    new Worker(queueOf(station.offer), (job) => serve(station, job).catch(fail), {
      connection: redis,
      prefix: KEY_PREFIX,
      name: connection.id,
      concurrency: station.offer.places,
      // The job of a dead worker may have been paid for, so only its coordinator may send it again.
      maxStalledCount: 0,
      runRetryDelay: 100,
      skipVersionCheck: true,
      // BullMQ reports here a job that its coordinator took back, and a lost connection is noticed without it.
    }).on('error', () => {}),
  );
  const offers = stations.map(({ offer }) => offer);
  let isFinishing = false;
  const renew = (): Promise<void> =>
    announce(connection, label, isFinishing ? offers.map((offer) => ({ ...offer, places: 0 })) : offers).catch(fail);
  const timer = setInterval(renew, RENEWAL_MS);
  try {
    await renew();
    if (!connection.signal.aborted) duty.onReady();
    const ended = AbortSignal.any([signal, connection.signal]);
    while (!ended.aborted) await pause(RENEWAL_MS, ended);
    isFinishing = true;
    await renew();
    await Promise.all(workers.map((worker) => worker.close(connection.signal.aborted)));
  } finally {
    clearInterval(timer);
    connection.close();
  }
}
