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
import type { Branch, Content } from './protocol';
import type { DayView } from '../../day/day-view';

/** This map holds, by its key, how many rows the sidebar shows of each list that is unfolded. */
export type Unfolded = ReadonlyMap<string, number>;

type Heading = Pick<Branch, 'key' | 'label' | 'vault' | 'opens'>;

export function branchesOf(
  view: DayView,
  {
    oldCaptures,
    outlines,
    projects,
    waiting,
  }: Pick<Content, 'oldCaptures' | 'outlines' | 'projects' | 'waiting'>,
  unfolded: Unfolded,
): Content['branches'] {
  const open = new Map(view.vaults.map((each) => [each.status.vault, each.openByProject()]));
  const unplaced = listUnplaced(view, waiting);
  return {
    anytime: parentBranch(
      { key: 'anytime', label: 'Anytime', size: unplaced.length },
      () => groupAnytime(view, unplaced),
      (group) => anytimeBranch(group, unfolded),
      unfolded,
    ),
    oldCaptures: taskBranch(
      { key: 'inbox/older', label: 'Older captures', size: oldCaptures },
      () => listOldCaptures(view),
      unfolded,
    ),
    projects: projects.map(({ name, vault, path }) =>
      taskBranch(
        {
          key: `projects/${toNoteKey({ vault, path })}`,
          label: name,
          size: open.get(vault)?.get(name)?.size ?? 0,
        },
        () => listProjectTasks(view, name, vault),
        unfolded,
      ),
    ),
    views: blockBranches(runViews(view), VIEWS_PATH, unfolded),
    daily: outlines.flatMap(({ vault, path }) =>
      blockBranches(runDailyBlocks(view, vault), path, unfolded),
    ),
  };
}

function anytimeBranch(group: AnytimeGroup, unfolded: Unfolded): Branch {
  const { name: label, vault, path, size, status } = group;
  const key = `anytime/${group.key}`;
  const heading = {
    key,
    label,
    size,
    status,
    vault,
    opens: path === undefined ? undefined : { vault, path },
  };
  const limit = unfolded.get(key);
  if (limit === undefined) return heading;
  const listed = group.list().slice(0, limit);
  const holds = Object.fromEntries(listed.map(({ task, hold }) => [task.id, hold]));
  return { ...heading, holds, shown: { tasks: toTasks(listed), branches: [], of: size } };
}

function taskBranch(
  heading: Heading & Pick<Branch, 'size'>,
  tasks: () => Task[],
  unfolded: Unfolded,
): Branch {
  const limit = unfolded.get(heading.key);
  if (limit === undefined) return heading;
  return { ...heading, shown: { tasks: tasks().slice(0, limit), branches: [], of: heading.size } };
}

function parentBranch<T>(
  heading: Heading & Pick<Branch, 'size'>,
  parts: () => T[],
  toBranch: (part: T) => Branch,
  unfolded: Unfolded,
): Branch {
  const limit = unfolded.get(heading.key);
  if (limit === undefined) return heading;
  const all = parts();
  return {
    ...heading,
    shown: { tasks: [], branches: all.slice(0, limit).map(toBranch), of: all.length },
  };
}

/** Makes a list for each block of a note. Each `group by` adds a level. */
function blockBranches(results: BlockResult[], path: string, unfolded: Unfolded): Branch[] {
  const occurrences = countOccurrences(
    results.map(({ vault = '', name = 'Tasks' }) => `${vault}//${name}`),
  );
  return results.map((result, index) => {
    const { name: label = 'Tasks', vault, line, groups, total, shown, error, errorAt } = result;
    const key = `blocks/${toNoteKey({ vault, path })}/${occurrences[index] ?? 0} ${label}`;
    const heading = { key, label, vault, opens: { vault, path, line: errorAt?.line ?? line } };
    return {
      ...groupsBranch(heading, groups, 0, unfolded),
      size: shown,
      error,
      beforeLimit: total,
    };
  });
}

function groupsBranch(
  heading: Heading,
  groups: TaskGroup[],
  depth: number,
  unfolded: Unfolded,
): Branch {
  const [first] = groups;
  if (!first || depth === first.names.length) {
    const tasks = first?.tasks ?? [];
    return taskBranch({ ...heading, size: tasks.length }, () => tasks, unfolded);
  }
  return parentBranch(
    { ...heading, size: new Set(groups.flatMap(({ tasks }) => tasks)).size },
    () => [...groupBy(groups, ({ names }) => names[depth] ?? '')],
    ([name, members]) =>
      groupsBranch(
        { key: `${heading.key}/${name}`, label: name || '(none)' },
        members,
        depth + 1,
        unfolded,
      ),
    unfolded,
  );
}
