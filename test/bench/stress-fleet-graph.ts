// The backlog of the runner's stress run, and what becomes of each try at a task. A seed decides both.

/** These are the cases of stress-fleet-job.sh. */
const MISHAPS = ['fails', 'hangs', 'hangs-deaf', 'is-killed'] as const;
export type Fate = (typeof MISHAPS)[number] | 'works';

/** A task is parked at this many failures. */
export const MOST_TRIES = 3;

export interface Job {
  title: string;
  /** The line as it is first written. */
  line: string;
  after: Job[];
  /** The fate of each try, in order. */
  fates: Fate[];
}

/** This is the generator of Park and Miller. It returns whole numbers below a limit. */
function seedRandom(seed: number) {
  let state = seed;
  return (limit: number) => (state = (state * 48_271) % 2_147_483_647) % limit;
}

/** Each job comes after those that it depends on. `note` has them in another order. */
export function makeGraph(size: number, seed: number) {
  const below = seedRandom(seed);
  const jobs: Job[] = [];
  const lines: string[] = [];
  let mishaps = 0;
  for (let number = 1; number <= size; number++) {
    const picks = Array.from({ length: jobs.length && below(4) }, () => below(jobs.length));
    const indexes = [...new Set(picks)];
    const drawn = number % 15 === 0 ? MOST_TRIES : [0, 0, 0, 0, 0, 0, 0, 1, 1, 2][below(10)];
    // A job that is parked near the root would block most of the graph, and the killed runner may add a failure.
    const failures = number > size / 3 ? drawn : Math.min(drawn, 1);
    const waits = indexes.length > 0 ? ` ⛔ ${indexes.map((index) => `j${index + 1}`)}` : '';
    const job: Job = {
      title: `Job ${number}`,
      line: `- [ ] Job ${number} 🆔 j${number}${waits}`,
      after: indexes.map((index) => jobs[index]),
      fates: Array.from({ length: MOST_TRIES }, (_, tried) =>
        tried < failures ? MISHAPS[mishaps++ % MISHAPS.length] : 'works',
      ),
    };
    jobs.push(job);
    lines.splice(below(number), 0, job.line);
  }
  return { jobs, note: `${lines.join('\n')}\n` };
}
