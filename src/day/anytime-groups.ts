// This file groups Anytime as the sidebar shows it.
import { toSourceId } from '../core/address';
import { groupBy } from '../core/collections';
import { compareDays } from '../core/day';
import type { AnytimeItem, Reason } from '../core/lists';
import type { Task } from '../core/task';
import { shorten, shownName } from '../core/words';
import { sourceTitle } from '../sources';
import type { DayView } from './day-view';

export interface AnytimeGroup {
  /** The key stays the same from one read to the next, so that an unfolded group stays unfolded. */
  key: string;
  /** A group is named after its project, its note, or else its source. */
  name: string;
  vault: string | undefined;
  /** A group that is not a project has its note's path. */
  path: string | undefined;
  size: number;
  /** The group of an inactive project has that project's status. */
  status: string | undefined;
  /** Lists each task, with its own reason for not being offered if it has one. */
  list(): { task: Task; hold: Reason | undefined }[];
}

const GROUP_ORDER = ['week', 'month', 'project', 'note', 'inactive'] as const;

/**
 * Groups Anytime by project or note: this week's and this month's notes, active projects, the other
 * notes, inactive projects and archives, and last the old daily notes, newest first.
 */
export function groupAnytime(view: DayView, all = view.anytime()): AnytimeGroup[] {
  const findPlace = (item: AnytimeItem): (typeof GROUP_ORDER)[number] | 'old' => {
    const { project, period, isTooOld } = item;
    if (isTooOld) return 'old';
    if (view.findProjectHold(item) ?? item.hold === 'archived') return 'inactive';
    if (project !== undefined) return 'project';
    return period ?? 'note';
  };
  const toKey = ({ source, vault, project, path = '' }: AnytimeItem): string =>
    `${toSourceId(source, vault)} ${project === undefined ? `note ${path}` : `project ${project}`}`;
  const groups = [...groupBy(all, toKey)].flatMap(([key, items]) => {
    const [first] = items;
    if (!first) return [];
    const { source, vault, project } = first;
    const path = project === undefined ? first.path : undefined;
    const name = project ?? (path ? shownName(path) : sourceTitle(source));
    const inactive = view.findInactiveProject(first);
    const status = inactive && shorten(inactive.note.status ?? 'inactive', 40);
    const list: AnytimeGroup['list'] = () =>
      items.map((item) => ({ task: view.expand(item).task, hold: item.hold }));
    const group = { key, name, vault, path, status, size: items.length, list };
    const old = items.find(({ isTooOld }) => isTooOld);
    return { group, place: findPlace(old ?? first), day: old?.candidate().task.noteDay ?? '' };
  });
  // Of old notes with one day or none, the last by path is the latest.
  const old = groups.filter(({ place }) => place === 'old').reverse();
  return [
    ...GROUP_ORDER.flatMap((wanted) => groups.filter(({ place }) => place === wanted)),
    ...old.sort((a, b) => compareDays(b.day, a.day)),
  ].map(({ group }) => group);
}

/** Lists Anytime without the tasks that have a row elsewhere: those in Waiting, and the Inbox's older captures. */
export function listUnplaced(view: DayView, waiting: Task[]): AnytimeItem[] {
  const ids = new Set(waiting.map(({ id }) => id));
  // Comparing titles first spares making a task of every item.
  const titles = new Set(waiting.map(({ title }) => title));
  return view
    .anytime()
    .filter(
      (item) =>
        !item.isOldCapture && !(titles.has(item.facts.title) && ids.has(item.candidate().task.id)),
    );
}
