// What the editor offers while it asks: places to move to, tags, and the tasks under the cursor.

import { groupBy } from '../core/collections';
import { projectNamed } from '../core/project-names';
import { tagsIn } from '../core/tags';
import type { Task } from '../core/task';
import { foldersAbove } from '../disk/paths';
import { isVaultReading } from '../vault';
import type { DayView } from './day-view';
import { filingFinder } from './review';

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
  const suggested = filingFinder(projects)(candidate);
  const notes = (view.readings.find(isVaultReading)?.contents.notes ?? [])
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
export function tagsInUse({ readings }: DayView): string[] {
  const notes = readings.find(isVaultReading)?.contents.notes ?? [];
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
  { readings }: DayView,
  note: string,
  stretches: { first: number; last: number }[],
): Task[] =>
  (readings.find(isVaultReading)?.tasks() ?? []).filter(
    ({ kind, path, line = 0 }) =>
      path === note &&
      kind !== 'note' &&
      stretches.some(({ first, last }) => line >= first && line <= last),
  );
