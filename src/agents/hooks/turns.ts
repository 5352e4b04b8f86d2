// This file works out what has changed since a conversation's last turn.
import type { NamedFolder } from '../../app/vaults';
import { toSourceId, type NoteAddress } from '../../core/address';
import type { Briefing } from '../../core/answers';
import { groupBy } from '../../core/collections';
import { daysBetween } from '../../core/day';
import { toTasks } from '../../core/lists';
import { MISFIT } from '../../core/rank';
import { isOpen, type Task } from '../../core/task';
import { isTimingReason } from '../../core/timing';
import type { DayView } from '../../day/day-view';
import { digest } from '../../disk/digest';
import { titleFates, type AddressedNote, type TitledFate } from '../memory/addresses';
import { listInactiveProjects, type InactiveProject } from '../memory/fates';
import { hashNoteText, type Seen, type TurnSummary } from '../memory/seen';
import { MOST_TASKS } from '../memory/tasks';

export const DUE_WITHIN_DAYS = 7;

export interface News {
  /** The conversation has read these notes. */
  readNotes: AddressedNote[];
  /** Each of these daily notes has other text, or is another day's. */
  dailyNotes: (NoteAddress & { now: 'changed' | 'new day' })[];
  /** These tasks were shown, by the hook or by the server. A fate with no `now` only gives a task's new id. */
  fates: TitledFate[];
  /** These tasks have entered the lists or changed there, and the conversation has never been shown them. */
  arrivals: { now: 'added' | 'changed' | 'done' | 'cancelled' | 'suggested'; task: Task }[];
  projects: InactiveProject[];
}

export interface TurnComparison {
  /** This is stored for the next turn to compare with. */
  found: Pick<TurnSummary, 'listed' | 'dailyNotes' | 'timing'>;
  last: TurnSummary | undefined;
  news: News;
  /** Somebody else has changed which tasks or events the lists hold, or one of those. */
  haveListsChanged: boolean;
  hasOwnChanges: boolean;
  inactiveProjects: InactiveProject[];
}

/** This is what the hook has loaded of a conversation's record. */
export interface Memory {
  seen: Seen;
  vaults: NamedFolder[];
  /** The conversation has read these notes, and has not been told of their changes. */
  readNotes: AddressedNote[];
  /** Says whether the conversation has read a note, whose changes are then told as those of any such note. */
  hasRead: (note: NoteAddress) => boolean;
}

/** Selects the tasks of Upcoming whose deadline is in the next days, the nearest first. */
export const selectDueSoon = ({ upcoming, day }: Briefing): Task[] =>
  upcoming
    .filter((task) => isOpen(task) && task.due && daysBetween(day, task.due) <= DUE_WITHIN_DAYS)
    .sort((a, b) => daysBetween(b.due ?? day, a.due ?? day));

/** Finds the news since the last turn. It changes nothing in the record, since it runs again each time that a source answers. */
export function compareTurns(
  { seen, vaults, readNotes, hasRead }: Memory,
  view: DayView,
  briefing: Briefing,
): TurnComparison {
  const last = seen.lastTurn;
  const { tasks, listed } = hashLists(view, briefing, last);
  const fates = titleFates(seen.tasks.findFates(view.readings, tasks), vaults);
  const followed = new Set(fates.map(({ task }) => task?.id));
  const isKnown = (id: string): boolean =>
    seen.tasks.findShown(id) !== undefined || followed.has(id) || seen.isOwnChange(id);
  const changes = listChangedIds(listed, last).filter(({ id }) => !seen.isOwnChange(id));
  const arrivals = changes.flatMap(({ id, before }): News['arrivals'] => {
    const task = tasks.get(id);
    // The tasks of a source that answers for the first time are not new, only unseen.
    return task && before && !isKnown(id) ? [{ now: nameArrival(task, before), task }] : [];
  });
  for (const task of toTasks(briefing.fallback))
    if (last && !isKnown(task.id)) arrivals.push({ now: 'suggested', task });
  const { dailyNotes, changed } = compareDailyNotes(view, last);
  const inactiveProjects = listInactiveProjects(view.readings);
  return {
    found: { listed, dailyNotes, timing: hashTiming(briefing) },
    last,
    news: {
      readNotes,
      dailyNotes: changed.filter((note) => note.now === 'new day' || !hasRead(note)),
      fates,
      arrivals,
      projects: seen.projects.selectUntold(inactiveProjects),
    },
    haveListsChanged: changes.length > 0,
    hasOwnChanges: seen.hasOwnChanges,
    inactiveProjects,
  };
}

/** Hashes how each task is listed. A source that has not answered keeps its hashes, so that a change is told once it does. */
function hashLists(
  view: DayView,
  briefing: Briefing,
  last: TurnSummary | undefined,
): { tasks: Map<string, Task>; listed: TurnSummary['listed'] } {
  const listed = { ...last?.listed };
  for (const { status } of view.readings)
    if (status.state !== 'failed') listed[toSourceId(status.name, status.vault)] = {};
  const { today, logbook, inbox } = briefing;
  const tasks = new Map<string, Task>();
  for (const [list, inList] of [today, selectDueSoon(briefing), logbook, inbox].entries())
    for (const task of inList.slice(0, MOST_TASKS - tasks.size)) {
      const { id, source, vault, revision, status, claimedBy, parked } = task;
      const hashes = listed[toSourceId(source, vault)];
      if (hashes)
        hashes[id] = digest(JSON.stringify([list, revision, status, claimedBy, parked]), 8);
      tasks.set(id, task);
    }
  for (const [source, events] of groupBy(briefing.events, (each) =>
    toSourceId(each.source, each.vault),
  )) {
    // An event that has only moved to another line of its note is no news.
    const facts = events.map((event) => ({ ...event, line: undefined }));
    const hashes = listed[source];
    if (hashes) hashes.events = digest(JSON.stringify(facts), 8);
  }
  return { tasks, listed };
}

/** Hashes the reasons that come and go with the hour, while no task changes. */
function hashTiming({ next, fallback }: Briefing): string | undefined {
  const timed = [...next, ...fallback].flatMap(({ task, reasons }) =>
    reasons
      .filter((reason) => isTimingReason(reason) || reason.code === MISFIT)
      .map(({ code }) => [task.id, code]),
  );
  return timed.length > 0 ? digest(JSON.stringify(timed), 8) : undefined;
}

/** Lists each task that has entered, left or changed in the lists, with the hashes that its source had at the last turn. */
const listChangedIds = (
  listed: TurnSummary['listed'],
  last: TurnSummary | undefined,
): { id: string; before: Record<string, string> | undefined }[] =>
  Object.entries(listed).flatMap(([source, now]) => {
    const before = last?.listed[source];
    return Object.keys({ ...before, ...now })
      .filter((id) => before?.[id] !== now[id])
      .map((id) => ({ id, before }));
  });

function nameArrival({ id, status }: Task, before: object): News['arrivals'][number]['now'] {
  if (status === 'done' || status === 'cancelled') return status;
  return id in before ? 'changed' : 'added';
}

/** A vault that has not answered keeps the note of the last turn. */
function compareDailyNotes(
  view: DayView,
  last: TurnSummary | undefined,
): { dailyNotes: TurnSummary['dailyNotes']; changed: News['dailyNotes'] } {
  const dailyNotes = { ...last?.dailyNotes };
  const changed = view.vaults.flatMap<News['dailyNotes'][number]>((reading) => {
    const { name, vault } = reading.status;
    const path = reading.lists(view.clock.day).dailyNote?.path ?? '';
    const before = dailyNotes[toSourceId(name, vault)];
    const now = { path: digest(path), text: hashNoteText(reading.blockTexts().daily) };
    dailyNotes[toSourceId(name, vault)] = now;
    if (!before || (before.path === now.path && before.text === now.text)) return [];
    return { vault, path, now: before.path === now.path ? 'changed' : 'new day' };
  });
  return { dailyNotes, changed };
}
