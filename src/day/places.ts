// Selects what the editor offers while it asks: places to move to, tags, and the tasks under the cursor.

import type { NoteAddress } from '../core/address';
import type { ProjectSummary, Review } from '../core/review';
import { groupBy } from '../core/collections';
import { ProjectMentions } from './filing';
import type { Candidate } from '../core/lists';
import { findProjectNamed } from '../core/project-names';
import { tagsIn } from '../core/tags';
import type { Task } from '../core/task';
import { foldersAbove } from '../disk/paths';
import type { DayView } from './day-view';

const MOST_OFFERED = 500;

export interface Places {
  /** The task seems to belong to this project. */
  suggested: string | null;
  projects: string[];
  /** The other places are the notes that hold tasks, or their folders if an inbox note is being moved. */
  others: string[];
}

/** Finds a project's `next-action` as it was typed, with any part that YAML does not read. */
export function findTypedNextAction(
  view: DayView,
  name: string,
  vault?: string,
): string | undefined {
  const note = findProjectNamed(keepIn(vault, view.projects()), name)?.note;
  return note?.unquoted ?? note?.nextAction;
}

const keepIn = <T extends { vault?: string | undefined }>(
  vault: string | undefined,
  projects: T[],
): T[] => projects.filter((project) => vault === undefined || project.vault === vault);

/** Suggests a project for each task: one of its own vault, or of any vault for a task of another app. */
export function suggestFiling(
  candidates: Candidate[],
  projects: Pick<ProjectSummary, 'name' | 'vault'>[],
): Review['inbox'] {
  const byVault = new Map<string | undefined, ProjectMentions>();
  return candidates.map((candidate) => {
    const { task } = candidate;
    const mentions = byVault.get(task.vault) ?? new ProjectMentions(keepIn(task.vault, projects));
    byVault.set(task.vault, mentions);
    return { task, project: mentions.suggest(candidate) };
  });
}

export function suggestPlaces(view: DayView, task: Task): Places {
  const projects = keepIn(task.vault, view.projects()).filter(({ isActive }) => isActive);
  const candidate = view.pool().inbox.find((each) => each.task.id === task.id) ?? { task };
  const suggested = new ProjectMentions(projects).suggest(candidate);
  const notes = view
    .selectVaults(task.vault)
    .flatMap(({ contents }) => contents.notes)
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

/** Lists the tags of a vault's tasks, the most used first. */
export function listTagsInUse(view: DayView, vault?: string): string[] {
  const notes = view.selectVaults(vault).flatMap(({ contents }) => contents.notes);
  const uses = groupBy(
    notes.flatMap(({ entries }) => entries.flatMap(({ title }) => tagsIn(title))),
    (tag) => tag,
  );
  return [...uses]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MOST_OFFERED)
    .map(([tag]) => tag);
}

/** Finds the tasks that start in any of these stretches of a note's lines. */
export const tasksAt = (
  view: DayView,
  note: NoteAddress,
  stretches: { first: number; last: number }[],
): Task[] =>
  (view.selectVaults(note.vault)[0]?.tasks() ?? []).filter(
    ({ kind, path, line = 0 }) =>
      path === note.path &&
      kind !== 'note' &&
      stretches.some(({ first, last }) => line >= first && line <= last),
  );
