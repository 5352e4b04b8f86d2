import type { Briefing, DailyNote, FreshnessReport, SourceStatus } from '../core/answers';
import { tasksOf, type Candidate } from '../core/lists';
import { countReasons, type Pool } from '../core/pool';
import { onePerFamily, toSuggestion } from '../core/rank';
import type { Task } from '../core/task';
import { isTask } from '../markdown/tasks/entry';
import { countAnytime, fallbackOf, upcomingOf } from './anytime';
import { chooseVault, type DayContext } from './context';
import { followClaims, withOwner } from './owners';
import {
  poolOf,
  rankPool,
  readAll,
  readSource,
  shortlist,
  statusesOf,
  verifyTop,
  type ReadResult,
} from './read-result';

const NEXT_UP = 3;

export const briefing = async (context: DayContext): Promise<Briefing> =>
  briefingOf(await verifyTop(await readAll(context)));

export function briefingOf(readResult: ReadResult): Briefing {
  const { day } = readResult.clock;
  const pool = poolOf(readResult);
  const next = onePerFamily(shortlist(readResult, pool), NEXT_UP).map(toSuggestion);
  const { anytime, tooOld, oldCaptures } = countAnytime(readResult);
  return {
    day,
    dailyNote: dailyNoteOf(readResult),
    next,
    fallback: fallbackOf(readResult, NEXT_UP - next.length),
    today: todayInOrder(readResult, pool),
    inbox: tasksOf(pool.inbox),
    upcoming: upcomingOf(readResult),
    logbook: tasksOf(pool.logbook),
    anytime,
    omitted: pool.omitted,
    tooOld,
    oldCaptures,
    sources: statusesOf(readResult),
  };
}

/** The vault's tasks as the day's note has them and then by score, the other sources' in their own order, and habits. */
export function todayInOrder(readResult: ReadResult, { today }: Pool): Task[] {
  const isScored = ({ task }: Candidate): boolean =>
    task.source === 'vault' && task.noteDay !== readResult.clock.day;
  const scored = rankPool(readResult, { today: today.filter(isScored), inbox: [] }).map(
    ({ candidate }) => candidate,
  );
  const others = today.filter((candidate) => !isScored(candidate));
  const isInNote = ({ task }: Candidate): boolean => task.source === 'vault' && !task.habit;
  return tasksOf([
    ...others.filter(isInNote),
    ...scored,
    ...others.filter((candidate) => !isInNote(candidate)),
  ]);
}

export const dailyNoteOf = ({ readings, clock }: ReadResult): DailyNote =>
  readings.flatMap((reading) => reading.lists(clock.day).dailyNote ?? [])[0] ?? {
    path: '',
    exists: false,
  };

export interface TaskList {
  tasks: Task[];
  total: number;
  truncated: boolean;
  omitted: Record<string, number>;
  tooOld: number;
  oldCaptures: number;
  anytime: number;
  sources: SourceStatus[];
}

type ListName = 'today' | 'inbox' | 'logbook';

/** One list on its own. It suggests nothing, so it spends no calls on verifying. */
export const oneList = async (
  context: DayContext,
  name: ListName,
  limit: number,
): Promise<TaskList> => listOf(await readAll(context), name, limit);

export function listOf(readResult: ReadResult, name: ListName, limit: number): TaskList {
  const pool = poolOf(readResult);
  const tasks = name === 'today' ? todayInOrder(readResult, pool) : tasksOf(pool[name]);
  const total = tasks.length;
  return {
    tasks: tasks.slice(0, limit),
    total,
    truncated: total > limit,
    omitted: countReasons(pool.omitted),
    ...countAnytime(readResult),
    sources: statusesOf(readResult),
  };
}

/** Every task line in the vault, in any state, by path and line. */
export async function allTasks(
  context: DayContext,
): Promise<{ tasks: Task[]; sources: SourceStatus[] }> {
  const clock = context.clock();
  const [reading, owners] = await Promise.all([
    chooseVault(context).read({ clock }),
    context.claims.ownersIfKnown(),
  ]);
  const followed = followClaims(owners, [reading]);
  const tasks = reading
    .tasks()
    .filter((task) => isTask(task) || task.kind === 'check')
    .map((task) => withOwner(task, followed));
  return { tasks, sources: statusesOf({ clock, readings: [reading], owners }) };
}

/** Answers even when every source has failed, since that is when it is needed most. */
export async function freshnessReport(context: DayContext): Promise<FreshnessReport> {
  const clock = context.clock();
  const [owners, readings] = await Promise.all([
    context.claims.ownersIfKnown(),
    Promise.all(context.sources.map((source) => readSource(source, { clock }))),
  ]);
  return reportOf(context, { clock, readings, owners });
}

export const reportOf = ({ sources }: DayContext, readResult: ReadResult): FreshnessReport => ({
  day: readResult.clock.day,
  sources: statusesOf(readResult).map((status, index) => ({
    ...status,
    policies: sources.find(({ name }) => name === status.name)?.policies ?? [],
    details: readResult.readings[index]?.details ?? {},
  })),
});
