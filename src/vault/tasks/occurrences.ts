// TaskNotes can give one instance of a repeating task a note of its own, which then stands for the task.
import { posix } from 'node:path';
import { groupBy } from '../../core/collections';
import type { Day } from '../../core/day';
import { isOpen } from '../../core/task';
import { folded, findParentFolder, withExtension } from '../../disk/paths';
import type { Note, NoteEntry } from '../notes/note';

export class Occurrences {
  /** This map gives the repeating task's note, by the path of an occurrence's note. */
  private readonly parents = new Map<string, Note>();
  /** This map gives an occurrence, by the path of the repeating task and the instance's day. */
  private readonly instances = new Map<string, Map<Day, NoteEntry>>();

  constructor(notes: Note[]) {
    const series = groupBy(
      notes.filter(({ entries: [task] }) => task?.kind === 'file' && task.recurrence),
      ({ path }) => folded(posix.basename(path)),
    );
    for (const note of series.size > 0 ? notes : []) {
      const [entry] = note.entries;
      const occurrence = entry?.extras?.occurrence;
      const parent = occurrence && resolve(occurrence.parent, note.path, series);
      if (!entry || !parent || parent === note) continue;
      this.parents.set(note.path, parent);
      const days = this.instances.get(parent.path) ?? new Map<Day, NoteEntry>();
      this.instances.set(parent.path, days.set(occurrence.day, { note, entry }));
    }
  }

  findParent(path: string): Note | undefined {
    return this.parents.get(path);
  }

  findOccurrence(path: string, day: Day | undefined): NoteEntry | undefined {
    return day === undefined ? undefined : this.instances.get(path)?.get(day);
  }

  /** Finds the note that is listed in the place of a repeating task, or of its instance that was finished last. */
  findStandIn({ note: { path }, entry }: NoteEntry, today: Day): NoteEntry | undefined {
    const days = entry.kind === 'file' ? this.instances.get(path) : undefined;
    if (!days) return undefined;
    if (!isOpen(entry)) {
      const own = this.findOccurrence(path, entry.doneOn);
      return own && !isOpen(own.entry) ? own : undefined;
    }
    // A task that has fallen behind moves past any instance since, once that is finished.
    const { scheduled = '' } = entry;
    return [...days].find(
      ([day, own]) =>
        isOpen(own.entry) &&
        !own.entry.extras?.isArchived &&
        (day === scheduled || (day > scheduled && day <= today)),
    )?.[1];
  }
}

/** A link gives a path from the vault's root or from its own note, or else enough of a path's end to name one note. */
function resolve(link: string, from: string, byName: Map<string, Note[]>): Note | undefined {
  const target = folded(withExtension(link)).replace(/^\//, '');
  const named = byName.get(posix.basename(target)) ?? [];
  const at = (path: string): Note | undefined => named.find((note) => folded(note.path) === path);
  const [only, another] = named.filter(({ path }) => folded(path).endsWith(`/${target}`));
  return (
    at(target) ??
    at(posix.join(folded(findParentFolder(from)), target)) ??
    (another ? undefined : only)
  );
}
