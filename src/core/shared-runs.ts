import { getOrMake } from './collections';

interface Queue {
  running: Promise<unknown>;
  next?: { asked: unknown[]; result: Promise<unknown> };
}

/**
 * Runs the job of each key one at a time, with at most one more run queued. Whoever asks is answered by a run that
 * begins after the asking, and all who ask meanwhile share that run. A key must always stand for the same job.
 */
export class SharedRuns {
  private readonly queues = new Map<string, Queue>();

  run<Result>(key: string, job: () => Promise<Result>): Promise<Result> {
    return this.runFor(key, undefined, job);
  }

  /** The job is given what each of those who share the run asked for, in order. */
  runFor<Asked, Result>(
    key: string,
    asked: Asked,
    job: (all: Asked[]) => Promise<Result>,
  ): Promise<Result> {
    const queue = getOrMake(this.queues, key, (): Queue => ({ running: Promise.resolve() }));
    if (!queue.next) {
      const all: Asked[] = [];
      const result = queue.running.then(() => {
        queue.next = undefined;
        return job(all);
      });
      const end = (): void => {
        if (!queue.next) this.queues.delete(key);
      };
      queue.running = result.then(end, end);
      queue.next = { asked: all, result };
    }
    queue.next.asked.push(asked);
    return queue.next.result as Promise<Result>;
  }
}
