// One item can go by several names: lines share a 🆔, or link to a to-do or an issue.
import { groupBy } from '../core/collections';
import { hasBlock } from '../core/hours';
import type { AnytimeItem, Candidate, DayTask } from '../core/lists';
import type { Task } from '../core/task';

type Named = Candidate | AnytimeItem;

/** This class says which tasks are the same item. Every list asks it, so no two lists can disagree. */
export class Sameness {
  private readonly joinedTo = new Map<string, string>();

  /** Names that overlap are joined, since one line can share a 🆔 with another and also link to a to-do. */
  constructor(...lists: Named[][]) {
    for (const list of lists)
      for (const each of list)
        for (const alias of each.aliases ?? []) {
          const [mine, theirs] = [
            this.identify('task' in each ? each.task.id : each),
            this.findRoot(alias),
          ];
          if (mine !== theirs) this.joinedTo.set(mine, theirs);
        }
  }

  /** Returns a key that is equal for all that stands for one item. */
  identify(named: Named | string): string {
    return this.findRoot(typeof named === 'string' ? named : getName(named));
  }

  group<T extends Named>(all: T[]): Map<string, T[]> {
    return groupBy(all, (each) => this.identify(each));
  }

  private findRoot(name: string): string {
    for (let next; (next = this.joinedTo.get(name)) !== undefined; name = next)
      this.joinedTo.set(name, this.joinedTo.get(next) ?? next);
    return name;
  }
}

/** An item of Anytime is only ever compared by its aliases, since making its id would cost a hash. */
const getName = (named: Named): string =>
  named.aliases?.[0] ?? ('task' in named ? named.task.id : '');

export const isInNote = ({ path }: { path?: string | undefined }): boolean => path !== undefined;

/** A list shows the to-do or the issue itself if that is among an item's copies, and else the first line with a time, or the first of all. */
export const chooseCopy = (copies: Candidate[]): Candidate | undefined =>
  copies.find(({ task }) => !isInNote(task)) ?? copies.find(({ task }) => task.time) ?? copies[0];

const isOnNoteDay = ({ noteDay, scheduled = noteDay }: Task): boolean =>
  noteDay !== undefined && scheduled === noteDay;

/** A to-do or an issue has no hour of its own, and so is shown with that of a daily note's line that links to it. */
export function borrowTime(task: Task, copies: Candidate[]): Task {
  if (isInNote(task)) return task;
  const line = copies.find((copy) => hasBlock(copy.task) && isOnNoteDay(copy.task))?.task;
  return line ? { ...task, time: line.time, endTime: line.endTime, noteDay: line.noteDay } : task;
}

export const listIds = (copies: Candidate[]): string[] =>
  copies.flatMap(({ task, linksTo }) => (linksTo ? [task.id, linksTo.id] : task.id));

/** Keeps one candidate for each item. */
export const keepDistinct = (candidates: Candidate[]): DayTask[] =>
  [...new Sameness(candidates).group(candidates).values()].flatMap((copies) => {
    const chosen = chooseCopy(copies);
    return chosen
      ? { ...chosen, task: borrowTime(chosen.task, copies), allIds: listIds(copies) }
      : [];
  });
