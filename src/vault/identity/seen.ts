import { parseId } from '../../core/address';
import type { Day } from '../../core/day';
import { Refusal } from '../../core/refusal';
import type { Task } from '../../core/task';
import type { SeenTask } from '../../sources/contract/source';
import { noteAsTask, type NoteTasks } from '../tasks/tasks';
import type { VaultContents } from '../tasks/read-contents';
import type { NoteEntry } from '../notes/notes';
import type { TaskFinder } from './finder';
import { liveCopyFinder } from './found-tasks';
import { computeId } from '../tasks/ids';

/** Builds the function that finds a task which was seen earlier. It works out only the ids of that task's note, if it can. */
export function seenTaskFinder(
  contents: VaultContents,
  tasks: NoteTasks,
  today: Day,
): (seen: SeenTask, finder: TaskFinder) => Task | 'ambiguous' | undefined {
  const unread = new Map(contents.notes.map((note) => [note.path, note]));
  const inboxNotes = new Map(
    contents.inboxNotes
      .map((note) => noteAsTask(note, tasks))
      .map((task) => [parseId(task.id).local, task]),
  );
  const byId = new Map<string, NoteEntry>();
  const liveCopiesOf = liveCopyFinder(contents, today);
  return (seen, finder) => {
    const id = finder.ids.toLocalId(seen.id);
    if (id === undefined) return undefined;
    const note = unread.get(seen.path ?? '');
    if (note && unread.delete(note.path))
      for (const entry of note.entries) byId.set(computeId(note.path, entry), { note, entry });
    if (inboxNotes.has(id)) return inboxNotes.get(id);
    const line = byId.get(id) ?? finder.find(seen);
    if (!line || line instanceof Refusal) return line && 'ambiguous';
    const [live = line, rival] = seen.wasListed ? liveCopiesOf(line) : [];
    return rival ? 'ambiguous' : tasks.of(live.note, live.entry);
  };
}
