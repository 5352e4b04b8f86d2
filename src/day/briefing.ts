import type { Briefing, FreshnessReport } from '../core/answers';
import { groupBy } from '../core/collections';
import { countReasons, toTasks } from '../core/lists';
import { onePerFamily } from '../core/rank';
import type { Task } from '../core/task';
import { isTask } from '../markdown/tasks/entry';
import { selectFallback } from './anytime';
import { withEvents, type DayContext } from './context';
import { DayView } from './day-view';
import { takePage, type FoundTasks } from './find';
import { verifyTop, readAll, readVaults, readSource } from './read';
import { isInNote } from './sameness';
import { sharePlaces } from './suggestions';

const NEXT_UP = 3;

export const briefing = async (context: DayContext): Promise<Briefing> =>
  selectBriefing(await verifyTop(await readAll(withEvents(context))));

export function selectBriefing(view: DayView): Briefing {
  const { inbox, logbook, omitted } = view.pool();
  const { events, sources } = selectEvents(view);
  const { top, fallback } = sharePlaces(view, view.shortlist(), NEXT_UP, onePerFamily, (places) =>
    selectFallback(view, places),
  );
  return {
    day: view.clock.day,
    ...selectDailyNotes(view),
    next: top,
    fallback,
    events,
    today: selectToday(view),
    inbox: toTasks(inbox),
    upcoming: toTasks(view.upcoming()),
    logbook: toTasks(logbook),
    omitted,
    ...view.counts(),
    sources,
  };
}

/** Selects today's events, with statuses that say which of them are missing. */
export function selectEvents(view: DayView): Pick<Briefing, 'events' | 'sources'> {
  const { days, sources } = view.todaysEvents();
  return { events: days.flatMap(({ events }) => events), sources };
}

export function selectDailyNotes(view: DayView): Pick<Briefing, 'dailyNote' | 'dailyNotes'> {
  const notes = view.vaults.flatMap((reading) => {
    const note = reading.lists(view.clock.day).dailyNote;
    return note ? { ...note, vault: reading.status.vault } : [];
  });
  return {
    dailyNote: (view.firstVault && notes[0]) ?? { path: '', exists: false },
    dailyNotes: view.hasSeveralVaults ? notes : undefined,
  };
}

/** Today starts with the day's notes as they are written. Other notes follow by score, then other sources in their own order, then habits. */
export function selectToday(view: DayView): Task[] {
  const parts = groupBy(view.pool().today, ({ task }) => {
    if (isInNote(task) && task.noteDay !== view.clock.day) return 'scored';
    return isInNote(task) && !task.habit ? 'written' : 'rest';
  });
  const scored = view.rank(parts.get('scored') ?? []).map(({ candidate }) => candidate);
  return toTasks([...(parts.get('written') ?? []), ...scored, ...(parts.get('rest') ?? [])]);
}

type ListName = 'today' | 'inbox' | 'logbook';

interface TaskList extends FoundTasks, Pick<Briefing, 'anytime' | 'tooOld' | 'oldCaptures'> {
  omitted: Record<string, number>;
}

/** Selects one list on its own. The answer suggests nothing, so its day view need not be verified. */
export const selectList = (view: DayView, name: ListName, limit: number): TaskList => ({
  ...takePage(name === 'today' ? selectToday(view) : toTasks(view.pool()[name]), { limit }),
  omitted: countReasons(view.pool().omitted),
  ...view.counts(),
  sources: view.listStatuses(),
});

/** Reads every task line of the vaults, in any state, by path and line. */
export async function allTasks(
  context: DayContext,
): Promise<Pick<FoundTasks, 'tasks' | 'sources'>> {
  const view = await readVaults(context);
  const tasks = view.readings
    .flatMap((reading) => reading.tasks())
    .filter((task) => isTask(task) || task.kind === 'check')
    .map((task) => view.withOwner(task));
  return { tasks, sources: view.listStatuses() };
}

/** The report is given even when every source has failed, since that is when it is needed most. */
export async function freshnessReport(context: DayContext): Promise<FreshnessReport> {
  const clock = context.clock();
  const [owners, readings] = await Promise.all([
    context.claims.ownersIfKnown(),
    Promise.all(
      withEvents(context).sources.map((source) => readSource(source, { clock, isForReport: true })),
    ),
  ]);
  return selectReport(context, new DayView(clock, readings, owners));
}

export const selectReport = (context: DayContext, view: DayView): FreshnessReport => ({
  day: view.clock.day,
  sources: view.todaysEvents().sources.map((status, index) => ({
    ...status,
    problems: [...status.problems, ...(view.readings[index]?.blindSpots ?? [])],
    policies: withEvents(context).sources.find(({ name }) => name === status.name)?.policies ?? [],
    details: view.readings[index]?.details ?? {},
  })),
});
