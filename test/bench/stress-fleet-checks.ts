// Judges a stress run of the runner by the commands' own log and by the note, and not by the runner's word.
import { MOST_TRIES, type Fate, type Job } from './stress-fleet-graph';

/** One command's try at a task. Its times are line numbers in the log. */
export interface Try {
  title: string;
  pid: string;
  runner: string;
  fate: Fate;
  began: number;
  lastSeen: number;
  hasWorked: boolean;
}

export interface Report {
  finished: string[];
  parked: string[];
  blocked: string[];
}

export interface Evidence {
  jobs: Job[];
  tries: Try[];
  noteBefore: string;
  noteAfter: string;
  killedRunner: string;
  /** The titles that anybody held just after the kill. */
  heldAtKill: string[];
  /** The titles that the store has as parked, and as still held. */
  parked: string[];
  held: string[];
  /** The other runners' reports, in the order in which they ended. */
  reports: Report[];
}

export function parseLog(log: string): Try[] {
  const tries = new Map<string, Try>();
  for (const [at, line] of log.split('\n').slice(0, -1).entries()) {
    const [event, number, pid, runner, fate] = line.split(' ');
    const key = `${number} ${pid}`;
    const first = { title: `Job ${number}`, pid, runner, fate: fate as Fate, began: at };
    tries.set(key, { ...first, ...tries.get(key), lastSeen: at, hasWorked: event === 'worked' });
  }
  return [...tries.values()];
}

/** Gives the text under each ticked task, by its title. */
function readTicks(note: string) {
  const ticks = note.matchAll(/^- \[x\] (Job \d+) .*\n((?:[ \t].*\n)*)/gm);
  return new Map([...ticks].map(([, title, under]) => [title, under.trim()]));
}

const untick = (note: string) =>
  note.replace(/^- \[x\](.*?) ✅ \S+(.*\n)(?:[ \t].*\n)*/gm, '- [ ]$1$2');

const differ = (a: string[], b: string[]) => String(a.toSorted()) !== String(b.toSorted());

export function judge(evidence: Evidence) {
  const { jobs, killedRunner, heldAtKill, parked, held, reports } = evidence;
  const ticks = readTicks(evidence.noteAfter);
  const listTries = (job: Job) => evidence.tries.filter(({ title }) => title === job.title);
  const faults: string[] = [];
  const blocked: string[] = [];
  let repeated = 0;

  for (const job of jobs) {
    const blame = (fault: string) => faults.push(`${job.title} ${fault}.`);
    const tries = listTries(job);
    const last = tries.at(-1);
    if (tries.length > MOST_TRIES) blame(`was tried ${tries.length} times`);
    if (tries.some(({ lastSeen }, index) => lastSeen > tries[index + 1]?.began))
      blame('had two commands at once');
    for (const other of last ? job.after : [])
      if (!ticks.has(other.title) || !(listTries(other).at(-1)?.lastSeen < tries[0].began))
        blame(`began before ${other.title} was done`);

    // Nothing can know that a command worked if its runner is killed before it ticks the task.
    const unrecorded = tries.filter((each) => each.hasWorked && each !== last);
    repeated += unrecorded.length;
    const isExcused = ({ runner }: Try) =>
      runner === killedRunner && heldAtKill.includes(job.title);
    if (!unrecorded.every(isExcused)) blame('was done twice');

    if (ticks.has(job.title)) {
      if (!last?.hasWorked || ticks.get(job.title) !== `- Made by ${last.pid}`)
        blame('is ticked, but its note is not that of its last command alone');
      if (parked.includes(job.title)) blame('is ticked and parked');
    } else if (parked.includes(job.title)) {
      // The lease that the killed runner left is one failure, whatever became of its command.
      const mishaps = tries.filter(({ fate }) => fate !== 'works').length;
      if (mishaps + Number(heldAtKill.includes(job.title)) < MOST_TRIES)
        blame(`is parked after ${mishaps} mishaps`);
    } else if (job.after.some(({ title }) => parked.includes(title) || blocked.includes(title)))
      blocked.push(job.title);
    else blame('is not done, parked or behind a parked task');
  }

  if (untick(evidence.noteAfter) !== evidence.noteBefore)
    faults.push('The note has changed by more than ticks and their notes.');
  if (held.length > 0) faults.push(`Claims are left on ${held.join(', ')}.`);

  const ticked = jobs.filter(({ title }) => ticks.has(title));
  const byLiving = ticked.filter((job) => listTries(job).at(-1)?.runner !== killedRunner);
  const reported = reports.flatMap(({ finished }) => finished);
  const due = byLiving.map(({ title }) => title);
  if (differ(reported, due)) faults.push('The runners misreport what they finished.');
  if (differ(reports.at(-1).parked, parked) || differ(reports.at(-1).blocked, blocked))
    faults.push('The last runner misreports what is parked or blocked.');

  return { faults, done: ticks.size, parked: parked.length, blocked: blocked.length, repeated };
}
