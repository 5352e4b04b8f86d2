import { isOverdue } from '../../core/lateness';
import { Refusal } from '../../core/refusal';
import { type Task, isFinished } from '../../core/task';
import type { Session } from '../window/session';
import { runAction } from './actions';
import { processInbox } from './process-inbox';
import type { Commands } from './register';
import { type Call, tasksAtCursor } from './subject';

/** These commands run the table's actions on several tasks, or on those at the cursor. */
export const PLANNING_COMMANDS: Commands = {
  toggleAtCursor: (call) => runAtCursor(call),
  postponeAtCursor: (call) => runAtCursor(call, 'postpone', 'Postpone'),
  setPriorityAtCursor: (call) => runAtCursor(call, 'setPriority', 'Set Priority'),

  async postponeAll(call) {
    const { session, dialogue, rows } = call;
    dialogue.wait('Postpone');
    const listed = new Set(rows.flatMap(({ tasks = [] }) => tasks));
    const tasks = rows.length > 0 ? [...listed] : await readOverdue(session);
    if (tasks.length === 0) throw new Refusal('not-found', 'Nothing is overdue.');
    await runAction(call, 'postpone', tasks);
  },

  processInbox,
};

/** With no `id`, the tasks are ticked or unticked. A command that asks something takes the keyboard before the read. */
async function runAtCursor(call: Call, id?: string, title?: string): Promise<void> {
  if (title) call.dialogue.wait(title);
  const tasks = await tasksAtCursor(call.session);
  if (tasks.length === 0)
    throw new Refusal('not-found', 'The cursor is not on a task of the vault.');
  await runAction(call, id ?? (tasks.every(isFinished) ? 'reopen' : 'finish'), tasks);
  // Rows are held still for a pointer in the sidebar, and the user is in the note.
  call.sidebar.hold.end();
}

async function readOverdue(session: Session): Promise<Task[]> {
  const snapshot = await session.readLocal();
  return snapshot?.lists.today.filter((task) => isOverdue(task, snapshot.clock.day)) ?? [];
}
