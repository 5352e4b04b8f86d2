// This file gathers what the recent daily notes and the template show of each list of tasks, in
// whatever language it is named.
import { groupBy } from '../../core/collections';
import { isOpen } from '../../core/task';
import type { Entry } from '../tasks/entry';
import { invitesTasks } from './heading-words';
import type { Syntax } from '../fields/syntax';
import { findTaskLists, type TaskList } from '../notes/task-lists';

export const RECENT_NOTES = 10;

/** A past note is an earlier day's note, or that day's part of a journal. */
export interface PastNote {
  text: string;
  /** Says whether the daily template holds a task. */
  isHabit: (entry: Entry) => boolean;
}

/** The daily template and the recent notes show where a vault's owner puts tasks. */
export interface TaskHabits {
  isHabit: PastNote['isHabit'];
  /** The latest of the recent notes comes first. */
  recent: PastNote[];
  template?: string | undefined;
}

export const NO_HABITS: TaskHabits = { isHabit: () => false, recent: [] };

/** A usage counts how the recent notes have used one list. */
export interface Usage {
  /** This many notes have the list as a place for tasks, even an empty one. */
  seen: number;
  /** This many notes have tasks in the list, not counting routines. */
  notes: number;
  /** This many of those tasks and their sub-tasks were finished there. */
  finished: number;
  /** A task was copied this many times to the next note, unchanged and still in this list. */
  copied: number;
  /** This is the list in the latest of those notes, with that note's text. */
  latest: { list: TaskList; text: string };
}

const UNUSED = { seen: 0, notes: 0, finished: 0, copied: 0 };

export interface Evidence {
  /** Each list's usage is kept under the list's key. */
  usage: Map<string, Usage>;
  /** This many of the recent notes have tasks of their own, in any list. */
  notesWithTasks: number;
  /** Says whether a task of the note is the template's, or keeps coming back after it was finished. */
  isRoutine: (entry: Entry) => boolean;
  /** The template's lists are kept under their keys. */
  template: Map<string, TaskList>;
}

/** `current` has the lists of the note that is being added to. They show which tasks were copied into it. */
export function gatherEvidence(current: TaskList[], habits: TaskHabits, syntax: Syntax): Evidence {
  const past = habits.recent.map((note) => ({ ...note, lists: findTaskLists(note.text, syntax) }));
  const days = [current, ...past.map(({ lists }) => lists)];
  const routines = findRoutines(days);
  const usage = new Map<string, Usage>();
  let notesWithTasks = 0;
  for (const [index, { text, isHabit, lists }] of past.entries()) {
    const stillOpen = new Set(
      days[index]?.flatMap(({ key, tasks }) =>
        tasks.filter(isOpen).map(({ name }) => `${key}\n${name}`),
      ),
    );
    const isOwn = (task: Entry): boolean => !isHabit(task) && !routines.has(task.name);
    if (lists.some(({ tasks }) => tasks.some(isOwn))) notesWithTasks++;
    const places = lists.filter(
      ({ tasks, hasBlank, label }) =>
        tasks.some(isOwn) || hasBlank || invitesTasks(label?.text ?? ''),
    );
    for (const [key, namesakes] of groupBy(places, (list) => list.key)) {
      const [list] = namesakes;
      if (!list) continue;
      const own = namesakes.flatMap(({ tasks }) => tasks.filter(isOwn));
      const used = usage.get(key) ?? { ...UNUSED, latest: { list, text } };
      usage.set(key, used);
      used.seen++;
      if (own.length > 0) used.notes++;
      const steps = namesakes.flatMap(({ subtasks }) => subtasks.filter(isOwn));
      used.finished += [...own, ...steps].filter(({ status }) => status === 'done').length;
      used.copied += own.filter(({ name }) => stillOpen.has(`${key}\n${name}`)).length;
    }
  }
  return {
    usage,
    notesWithTasks,
    isRoutine: (entry) => habits.isHabit(entry) || routines.has(entry.name),
    template: new Map(findTaskLists(habits.template ?? '', syntax).map((list) => [list.key, list])),
  };
}

/**
 * Finds the titles that come back in a later note after they were finished. `days` has the latest
 * first. If every title does so, none counts, since they are then the only evidence of where tasks
 * go.
 */
function findRoutines(days: TaskList[][]): Set<string> {
  const [later, routines] = [new Set<string>(), new Set<string>()];
  for (const lists of days) {
    const tasks = lists.flatMap((list) => [...list.tasks, ...list.subtasks]);
    for (const { name, status } of tasks)
      if (status === 'done' && later.has(name)) routines.add(name);
    for (const { name } of tasks) later.add(name);
  }
  return routines.size < later.size ? routines : new Set();
}
