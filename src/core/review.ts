// This file has the shapes of the reviews. They are public, as those of answers.ts are.
import type { NoteAddress } from './address';
import type { ActivityEvent, Briefing, Problem, SourceStatus } from './answers';
import type { Day } from './day';
import type { Drift } from './drift';
import type { Suggestion } from './rank';
import type { Task } from './task';

/** An agent finished this task, or its work on this issue. */
export interface AgentOutcome
  extends
    Pick<ActivityEvent, 'at' | 'id' | 'vault' | 'title' | 'note'>,
    Pick<Task, 'finishedElsewhere'> {
  owner: string;
  /** The issue has not been closed. */
  stillOpen?: true;
  /** This is the task as it is here, if it is here. Only the editor's page gets it. */
  task?: Task;
}

export interface BlockedTask extends Task {
  /** These are the titles of its blockers that are parked, finished elsewhere, or blocked behind such a task. */
  waitsFor: string[];
}

export interface AgentWork {
  /** `finished` goes back to the start of this day, and has the latest first. */
  since: Day;
  finished: AgentOutcome[];
  /** The weekly review has this many more, from before `since`. */
  earlier?: number;
  /** These tasks are parked, since whenever. Their `failures` say why. */
  parked: Task[];
  /** These tasks have failed since that day, and will be tried again. */
  failed: Task[];
  /** These tasks wait until a person deals with a parked task, or merges a tick. */
  blocked: BlockedTask[];
  /** This says why the store could not be asked, if it could not. */
  problem?: Problem;
}

export interface ProjectSummary {
  name: string;
  vault?: string;
  path: string;
  nextAction: string | null;
  /** A project that has a `next-action` names its first task that can be done now, to take that one's place. */
  successor?: string;
  drift: Drift[];
}

export interface Review extends Pick<Briefing, 'day' | 'dailyNote' | 'dailyNotes'> {
  done: Task[];
  /** The history has the last 14 days, oldest first. Cancelled tasks are not counted. */
  history: { day: Day; done: number }[];
  open: Task[];
  inbox: { task: Task; project: string | null }[];
  projects: ProjectSummary[];
  inactiveProjects: number;
  /** These are today's End-of-Day checks, as tasks that can be ticked. */
  checks: Task[];
  /** These are the same checks in para-vault-mcp's shape. Only `daily_review` adds `id` to that. */
  endOfDayChecks: { id?: string; label: string; checked: boolean; vault?: string | undefined }[];
  tomorrow: Suggestion[];
  /** A review has this part only if agents have left something to review. */
  agents?: AgentWork;
  /** Only a weekly review has this part. */
  week?: Week;
  /** `tomorrow` has the first five of this many tasks. */
  tomorrowTotal: number;
  omitted: Record<string, number>;
  tooOld: number;
  sources: SourceStatus[];
}

/** The command line and agents get a full review. The editor's page has no use for the changed notes. */
export interface FullReview extends Review {
  /** These notes were written today. While several vaults are open, each path comes with its vault. */
  changedNotes: (string | NoteAddress)[];
  /** This gives the full length of each list that was cut. */
  cut?: Record<string, number>;
}

export interface Week {
  from: Day;
  to: Day;
  /** The latest finished task comes first. Cancelled tasks are left out. */
  done: Task[];
  waiting: Task[];
  someday: Task[];
  /** These tasks are too old to carry over, or are long overdue. */
  aged: Task[];
}

/** Lists what was done today and is not in the agents' part, so that a person reads no task twice. */
export function listOtherDone({ done, agents }: Review): Task[] {
  const listed = new Set(agents?.finished.map(({ id }) => id));
  return done.filter(({ id }) => !listed.has(id));
}
