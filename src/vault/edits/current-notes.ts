import type { Clock } from '../../core/clock';
import type { Day } from '../../core/day';
import { needsOpenTask, type Edit } from '../../core/edit';
import { Refusal, refuseTask, TaskRefusal } from '../../core/refusal';
import { isOpen } from '../../core/task';
import { quoteTitle } from '../../core/words';
import type { ReadText } from '../../disk/writer';
import { parseNote } from '../../markdown/notes/note';
import type { Syntax } from '../../markdown/fields/syntax';
import type { Plan } from '../../sources/contract/plan';
import { checkRevision } from '../../sources/contract/source';
import { TaskFinder } from '../identity/finder';
import { taskOf, type FoundTask, type ReadNotes } from '../identity/found-tasks';
import type { History } from '../tasks/history';
import { toTask } from '../tasks/tasks';
import { kindOf, type Note, type NoteEntry } from '../notes/notes';
import { toVersion } from './revised';

export interface EditScope extends ReadNotes {
  /** The scan's, with what the notes show of how their owner writes. */
  syntax: Syntax;
  history: History;
  clock: Clock;
  today: Day;
  read: ReadText;
}

/** A note as it is under the lock. The scan that found a task in it was a moment earlier. */
export interface CurrentNote {
  note: Note;
  text: string;
  finder: TaskFinder;
}

export class CurrentNotes {
  private readonly byPath = new Map<string, CurrentNote>();

  constructor(private readonly context: EditScope) {}

  async of(scanned: Note): Promise<CurrentNote> {
    const { path } = scanned;
    const known = this.byPath.get(path);
    if (known) return known;
    const text = (await this.context.read(path)) ?? '';
    const note = {
      ...scanned,
      ...parseNote(text, kindOf(scanned, this.context.scan.syntax)),
    };
    const current = { note, text, finder: new TaskFinder([note], [], this.context.finder.ids) };
    this.byPath.set(path, current);
    return current;
  }

  async findAgain({ note, entry }: NoteEntry): Promise<NoteEntry> {
    const found = (await this.of(note)).finder.find(toVersion(note.path, entry));
    if (found instanceof Refusal) throw found;
    if (!found)
      throw refuseTask(
        toTask(note, entry, this.context.scan),
        `was reworded or removed in ${note.path}. Nothing was written.`,
      );
    return found;
  }
}

/** The line that an edit lands on. Undefined if that edit has been made already. */
export async function lineToEdit(
  target: FoundTask,
  edit: Edit,
  notes: CurrentNotes,
  context: EditScope,
  plan: Plan,
): Promise<NoteEntry | undefined> {
  const { ref, named, live } = target;
  if (target.hasMovedOn) {
    const task = taskOf(target, context);
    if (edit.kind !== 'status' || edit.status !== 'done')
      throw new TaskRefusal(
        `The task ${ref.id} has moved on to its next date, as ${task.id}. Nothing was written.`,
        () => `${quoteTitle(task)} has moved on to its next date. Nothing was written.`,
      );
    plan.tasks.push({ after: task });
    return undefined;
  }
  if (live instanceof Refusal) throw live;
  const seen = await notes.findAgain(named);
  checkRevision(ref, toTask(seen.note, seen.entry, context.scan));
  const line = live === named ? seen : await notes.findAgain(live);
  if (needsOpenTask(edit) && !isOpen(line.entry))
    throw refuseTask(
      { id: ref.id, title: line.entry.title },
      `is ${line.entry.status}. Reopen it first.`,
    );
  if (line !== seen) {
    plan.sameAs.push(toTask(seen.note, seen.entry, context.scan));
    plan.notices.push({
      subject: quoteTitle(line.entry),
      one: `That line was rolled over, so this went to its copy in ${line.note.path}.`,
      several: 'were rolled over, so this went to their latest copies.',
    });
  }
  return line;
}
