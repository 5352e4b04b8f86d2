// Dependencies say which open tasks wait for which, by 🆔 or by a task file's key.
import { getOrMake } from '../../core/collections';
import type { Problem } from '../../core/answers';
import { findComponents } from './graph';
import type { Reason } from '../../core/lists';
import { once } from '../../core/once';
import { isFinished, isOpen } from '../../core/task';
import { nameSome, quoteTitle } from '../../core/words';
import { findParent, type Entry } from '../../markdown/tasks/entry';
import type { Note, NoteEntry } from '../notes/note';
import type { NoteSet } from './note-set';
import type { Copies } from './copies';

export class Dependencies {
  /** These are the open lines that go by each name. */
  private readonly open = new Map<string, NoteEntry[]>();
  private readonly finished = new Set<string>();
  private readonly knotsByWaiter = new Map<Entry, Set<unknown>>();

  constructor(
    notes: Note[],
    private readonly isInArchive: NoteSet['isArchived'],
    copies: Copies,
  ) {
    for (const note of notes) {
      for (const entry of note.entries) {
        const name = findName(entry);
        if (!name || entry.extras?.isInDoneLane) continue;
        const line = { note, entry };
        if (entry.sharedId && isFinished(entry)) this.finished.add(name);
        const isGone = entry.sharedId ? copies.isSuperseded(line) : this.isArchived(line);
        if (isOpen(entry) && !isGone) getOrMake(this.open, name, () => []).push(line);
      }
    }
    for (const name of this.finished) this.open.delete(name);
  }

  /** Lines with one 🆔 are one task, which is finished once any of them is ticked. */
  isFinishedElsewhere({ sharedId }: Entry): boolean {
    return sharedId !== undefined && this.finished.has(sharedId);
  }

  findBlocker({ dependsOn }: Entry): Entry | undefined {
    const name = dependsOn?.find((each) => this.open.has(each));
    return name === undefined ? undefined : this.open.get(name)?.at(-1)?.entry;
  }

  listBlockers({ dependsOn = [] }: Entry): NoteEntry[] {
    return dependsOn.flatMap((name) => this.open.get(name)?.at(-1) ?? []);
  }

  /** Finds the open task file that another one names as its parent. */
  findParentFile({ extras }: Entry): NoteEntry | undefined {
    return extras?.parentKey === undefined ? undefined : this.open.get(extras.parentKey)?.[0];
  }

  /** Whether a task waits, directly or through others, for one that is below it. */
  waitsFor(ancestor: Entry, entry: Entry): boolean {
    const name = findName(entry);
    if (name === undefined || !this.open.has(name)) return false;
    const knots = this.knots();
    const awaited = getOrMake(
      this.knotsByWaiter,
      ancestor,
      () => new Set(this.listAwaited(ancestor).map((each) => knots.get(each))),
    );
    return awaited.has(knots.get(name));
  }

  /** Gives one problem for each set of tasks that wait for each other. */
  findCircles(): Problem[] {
    const listNext = (name: string): string[] =>
      (this.open.get(name) ?? []).flatMap(({ entry }) => this.listAwaited(entry));
    return [...new Set(findComponents(this.open.keys(), listNext).values())].flatMap((names) => {
      if (names.length === 1 && !names.some((name) => listNext(name).includes(name))) return [];
      const members = new Set(names);
      const lines = names.flatMap(
        (name) =>
          this.open
            .get(name)
            ?.find(({ entry }) => entry.dependsOn?.some((id) => members.has(id))) ?? [],
      );
      const live = lines.find((line) => !this.isArchived(line));
      if (!live) return [];
      const message = describeCircle(lines);
      return { code: 'malformed', message, path: live.note.path, line: live.entry.item.line };
    });
  }

  /**
   * The knots are the circles that there would be if every sub-task waited for all that the tasks
   * above it wait for. A name stands for a task, and an entry for what that task passes on to its
   * sub-tasks.
   */
  private readonly knots = once(() => {
    const lines = new Map<Entry, NoteEntry>();
    const listNext = ({ note, entry }: NoteEntry): (string | Entry)[] => {
      const nesting = findParent(note, entry);
      const parent = nesting ? { note, entry: nesting } : this.findParentFile(entry);
      const awaited = isFinished(entry) ? [] : this.listAwaited(entry);
      if (!parent || !waitsWithParent(entry, 'blocked')) return awaited;
      lines.set(parent.entry, parent);
      return [...awaited, parent.entry];
    };
    return findComponents<string | Entry>(this.open.keys(), (node) =>
      [(typeof node === 'string' ? this.open.get(node) : lines.get(node)) ?? []]
        .flat()
        .flatMap(listNext),
    );
  });

  private listAwaited({ dependsOn = [] }: Entry): string[] {
    return dependsOn.filter((name) => this.open.has(name));
  }

  private isArchived({ note, entry }: NoteEntry): boolean {
    return Boolean(entry.extras?.isArchived) || this.isInArchive(note.path);
  }
}

/** A sub-task that was started, or has a date, goes its own way. Neither lifts the block of a task file's parent. */
export const waitsWithParent = (entry: Entry, reason?: Reason): boolean =>
  (entry.kind === 'file' && reason === 'blocked') ||
  (entry.status !== 'in-progress' && !(entry.due ?? entry.scheduled ?? entry.start));

/** Other tasks wait for a task by this name. */
export const findName = ({ sharedId, extras }: Entry): string | undefined =>
  sharedId ?? extras?.key;

function describeCircle(lines: NoteEntry[]): string {
  const titles = nameSome(lines.map(({ entry }) => quoteTitle(entry)));
  return lines.length === 1
    ? `${titles} waits for itself, a circle that keeps it blocked. Remove that dependency.`
    : `${titles} wait for each other in a circle, so they stay blocked. Remove one of the dependencies.`;
}
