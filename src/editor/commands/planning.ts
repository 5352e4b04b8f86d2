import { isOverdue } from '../../core/lateness';
import { Refusal } from '../../core/refusal';
import { type Task, isFinished } from '../../core/task';
import type { Session } from '../window/session';
import type { Sidebar } from '../sidebar/tree';
import { runAction } from './actions';
import { Dialogue } from './dialogue';
import { processInbox } from './process-inbox';
import type { Commands } from './register';
import { listRows, type RowSubject, tasksAtCursor } from './subject';

/** Commands that run the table's actions on several tasks, or on those at the cursor. */
export function planningCommands(session: Session, sidebar: Sidebar): Commands {
  /** `title` is for a command that will ask something, which must have the keyboard during the read. */
  const atCursor = (commandFor: (tasks: Task[]) => string, title?: string): Promise<void> =>
    Dialogue.run(async (dialogue) => {
      if (title) dialogue.wait(title);
      const tasks = await tasksAtCursor(session);
      if (tasks.length === 0) throw new Refusal('The cursor is not on a task of the vault.');
      await runAction(session, sidebar, dialogue, commandFor(tasks), tasks);
      // Rows are held still for a pointer, and this one is in the note.
      sidebar.hold.end();
    });
  return {
    toggleAtCursor: () => atCursor((tasks) => (tasks.every(isFinished) ? 'reopen' : 'finish')),
    postponeAtCursor: () => atCursor(() => 'postpone', 'Postpone'),
    setPriorityAtCursor: () => atCursor(() => 'setPriority', 'Set Priority'),

    postponeAll: (subject: RowSubject | undefined, selected: RowSubject[] | undefined) =>
      Dialogue.run(async (dialogue) => {
        dialogue.wait('Postpone');
        const tasks = subject
          ? [...new Set(listRows(subject, selected).flatMap(({ row }) => row.tasks ?? []))]
          : await readOverdue(session);
        if (tasks.length === 0) throw new Refusal('Nothing is overdue.');
        await runAction(session, sidebar, dialogue, 'postpone', tasks);
      }),

    processInbox: () =>
      Dialogue.run((dialogue) => processInbox(session, sidebar, dialogue), { isLong: true }),
  };
}

async function readOverdue(session: Session): Promise<Task[]> {
  const snapshot = await session.readLocal();
  return snapshot?.content.today.filter((task) => isOverdue(task, snapshot.clock.day)) ?? [];
}
