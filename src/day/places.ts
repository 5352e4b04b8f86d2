// What the editor offers while it asks: places to move to, tags, and the tasks under the cursor.

import { groupBy } from '../core/collections';
import { ProjectMentions } from '../core/filing';
import { projectNamed } from '../core/project-names';
import { tagsIn } from '../core/tags';
import type { Task } from '../core/task';
import { foldersAbove } from '../disk/paths';
import type { DayView } from './day-view';

const MOST_OFFERED = 500;

export interface Places {
  /** The project that the task seems to belong to. */
  suggested: string | null;
  projects: string[];
  /** Notes that hold tasks; or for an inbox note, folders. */
  others: string[];
}

/** A project's `next-action` as it was typed, with any part that YAML does not read. */
export function typedNextAction(view: DayView, name: string): string | undefined {
  const note = projectNamed(view.projects(), name)?.note;
  return note?.unquoted ?? note?.nextAction;
}

export function placesFor(view: DayView, task: Task): Places {
  const projects = view.projects().filter(({ isActive }) => isActive);
  const candidate = view.pool().inbox.find((each) => each.task.id === task.id) ?? { task };
  const suggested = new ProjectMentions(projects).suggest(candidate);
  const notes = (view.vaults[0]?.contents.notes ?? [])
    .filter(
      ({ path, day }) =>
        !day && path !== task.path && !projects.some((project) => project.path === path),
    )
    .sort((a, b) => b.modifiedAt - a.modifiedAt)
    .map(({ path }) => path);
  const others = task.kind === 'note' ? [...new Set(notes.flatMap(foldersAbove))] : notes;
  return {
    suggested: suggested === task.project ? null : suggested,
    projects: projects.map(({ name }) => name),
    others: others.slice(0, MOST_OFFERED),
  };
}

/** The tags of the vault's tasks, the most used first. */
export function tagsInUse({ vaults }: DayView): string[] {
  const notes = vaults[0]?.contents.notes ?? [];
  const uses = groupBy(
    notes.flatMap(({ entries }) => entries.flatMap(({ title }) => tagsIn(title))),
    (tag) => tag,
  );
  return [...uses]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MOST_OFFERED)
    .map(([tag]) => tag);
}

/** The tasks that start in any of these stretches of a note's lines. */
export const tasksAt = (
  { vaults }: DayView,
  note: string,
  stretches: { first: number; last: number }[],
): Task[] =>
  (vaults[0]?.tasks() ?? []).filter(
    ({ kind, path, line = 0 }) =>
      path === note &&
      kind !== 'note' &&
      stretches.some(({ first, last }) => line >= first && line <= last),
  );
