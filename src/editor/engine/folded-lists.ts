// Anytime, a project's tasks and a query's results can each hold a whole vault. They are sent to the
// sidebar as counts, and a part at a time once the user unfolds them.
import { listOldCaptures, listProjectTasks } from '../../day/anytime';
import { groupAnytime, listUnplaced, type AnytimeGroup } from '../../day/anytime-groups';
import { type BlockResult, runDailyBlocks, runViews } from '../../day/queries';
import { toNoteKey } from '../../core/address';
import { countOccurrences, groupBy } from '../../core/collections';
import { toTasks } from '../../core/lists';
import type { Task } from '../../core/task';
import { type TaskGroup, VIEWS_PATH } from '../../query';
import type { FoldedList, Shown, SidebarLists } from './protocol';
import type { DayView } from '../../day/day-view';

/** This map holds, by its key, how many rows the sidebar shows of each list that is unfolded. */
export type Unfolded = ReadonlyMap<string, number>;

export function foldLists(
  view: DayView,
  lists: Pick<SidebarLists, 'oldCaptures' | 'outlines' | 'projects' | 'waiting'>,
  unfolded: Unfolded,
): SidebarLists['folded'] {
  const open = new Map(view.vaults.map((each) => [each.status.vault, each.openByProject()]));
  const unplaced = listUnplaced(view, lists.waiting);
  const anytime = { key: 'anytime', label: 'Anytime', size: unplaced.length };
  const older = { key: 'inbox/older', label: 'Older captures', size: lists.oldCaptures };
  return {
    anytime: fold(anytime, unfolded, (limit) =>
      showLists(groupAnytime(view, unplaced), limit, (group) => foldAnytimeGroup(group, unfolded)),
    ),
    oldCaptures: fold(older, unfolded, (limit) => showTasks(listOldCaptures(view), limit)),
    projects: lists.projects.map(({ name, vault, path }) => {
      const key = `projects/${toNoteKey({ vault, path })}`;
      const size = open.get(vault)?.get(name)?.length ?? 0;
      return fold({ key, label: name, size }, unfolded, (limit) =>
        showTasks(listProjectTasks(view, name, vault), limit),
      );
    }),
    views: foldBlocks(runViews(view), VIEWS_PATH, unfolded),
    daily: lists.outlines.flatMap(({ vault, path }) =>
      foldBlocks(runDailyBlocks(view, vault), path, unfolded),
    ),
  };
}

/** Works out a list's rows only while it is unfolded. */
function fold(list: FoldedList, unfolded: Unfolded, show: (limit: number) => Shown): FoldedList {
  const limit = unfolded.get(list.key);
  return limit === undefined ? list : { ...list, shown: show(limit) };
}

function showTasks(tasks: Task[], limit: number): Shown {
  return { tasks: tasks.slice(0, limit), lists: [], of: tasks.length };
}

function showLists<T>(parts: T[], limit: number, foldPart: (part: T) => FoldedList): Shown {
  return { tasks: [], lists: parts.slice(0, limit).map(foldPart), of: parts.length };
}

function foldAnytimeGroup(group: AnytimeGroup, unfolded: Unfolded): FoldedList {
  const { name: label, vault, path, size, status } = group;
  const opens = path === undefined ? undefined : { vault, path };
  const list = { key: `anytime/${group.key}`, label, size, status, vault, opens };
  return fold(list, unfolded, (limit) => {
    const listed = group.list().slice(0, limit);
    const holds = Object.fromEntries(listed.map(({ task, hold }) => [task.id, hold]));
    return { tasks: toTasks(listed), lists: [], of: size, holds };
  });
}

/** Makes a list for each block of a note. Each `group by` adds a level. */
function foldBlocks(results: BlockResult[], path: string, unfolded: Unfolded): FoldedList[] {
  const names = results.map(({ vault = '', name = 'Tasks' }) => `${vault}//${name}`);
  const occurrences = countOccurrences(names);
  return results.map((result, index) => {
    const { name: label = 'Tasks', vault, line, groups, total, shown, error, errorAt } = result;
    const key = `blocks/${toNoteKey({ vault, path })}/${occurrences[index] ?? 0} ${label}`;
    const heading = { key, label, vault, opens: { vault, path, line: errorAt?.line ?? line } };
    return { ...foldGroups(heading, groups, 0, unfolded), size: shown, error, beforeLimit: total };
  });
}

function foldGroups(
  heading: Omit<FoldedList, 'size'>,
  groups: TaskGroup[],
  depth: number,
  unfolded: Unfolded,
): FoldedList {
  const size = new Set(groups.flatMap(({ tasks }) => tasks)).size;
  return fold({ ...heading, size }, unfolded, (limit) => {
    const [first] = groups;
    if (!first || depth === first.names.length) return showTasks(first?.tasks ?? [], limit);
    const parts = [...groupBy(groups, ({ names }) => names[depth] ?? '')];
    return showLists(parts, limit, ([name, members]) => {
      const inner = { key: `${heading.key}/${name}`, label: name || '(none)' };
      return foldGroups(inner, members, depth + 1, unfolded);
    });
  });
}
