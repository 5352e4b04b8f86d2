import pLimit from 'p-limit';
import type { Change } from '../../core/answers';
import { isFinished, upcomingDay, type NewStatus, type Task } from '../../core/task';
import { announce } from '../window/feedback';
import type { Session } from '../window/session';
import { listTasks } from './nested-tasks';
import type { Hold } from './hold';
import type { ShownTask } from './row';
import { isOffered, TASK_ACTIONS } from '../../changes/actions';
import { reopen } from '../../changes/actions/status';

/** A held task was finished, cancelled or reopened during the hold. */
interface HeldTask {
  /** The task is kept as it was before, since its row keeps this id and revision until the hold ends. */
  task: Task;
  /** These statuses were asked for and are not written yet, oldest first. */
  waiting: NewStatus[];
  /** `receipt` is set if undoing it gives `task` back. */
  written?: { status: NewStatus; after: Task; receipt?: string };
}

/** Finishes, cancels and reopens tasks in the order asked, and says how to show them meanwhile. */
export class Ticks {
  private readonly queue = pLimit(1);
  private readonly held = new Map<string, HeldTask>();

  constructor(
    private readonly session: Session,
    private readonly hold: Hold,
    private readonly redraw: () => void,
  ) {}

  forget(): void {
    this.held.clear();
  }

  setStatus(task: Task, status: NewStatus): Promise<void> {
    return this.hold.during(async () => {
      const known = this.held.get(task.id);
      const held = known?.task.revision === task.revision ? known : { task, waiting: [] };
      if (this.hold.isActive) this.held.set(task.id, held);
      held.waiting.push(status);
      this.redraw();
      const change = await this.queue(() => this.write(held, status))
        .finally(() => {
          held.waiting.shift();
          this.redraw();
        })
        .catch(async (error: unknown) => {
          await this.catchUp(held);
          throw error;
        });
      await announce(this.session, change);
    });
  }

  /** Settles when all that was asked for so far is written or refused. */
  written(): Promise<void> {
    return this.queue(() => undefined);
  }

  /** Returns a task as its row shows it during the hold. */
  shown(task: Task): ShownTask {
    const held = this.held.get(task.id);
    if (!held) return task;
    return {
      ...held.task,
      statusBefore: held.task.status,
      status: held.waiting.at(-1) ?? held.written?.status ?? held.task.status,
    };
  }

  private async write(held: HeldTask, status: NewStatus): Promise<Change> {
    const { engine } = this.session;
    const { task, written } = held;
    // The user is unticking a tick that was refused. Reopening would take the mark off a task in
    // progress.
    if (!written && status === 'open' && !isOffered(reopen, task))
      return { changed: false, message: 'Already open', task, notices: [] };

    // Only an undo brings back a deadline or a done date, and removes a recurring task's next line.
    if (
      written?.receipt &&
      status !== written.status &&
      status === (isFinished(task) ? 'done' : 'open')
    ) {
      const change = await engine.undo(written.receipt);
      held.written = undefined;
      return { task, ...change };
    }
    // A repeated status goes to the source too, since the note's own Undo may have taken it back.
    const current = written?.after ?? task;
    const change = await engine.perform(
      { action: TASK_ACTIONS.find((action) => action.status === status)?.name ?? status },
      [current],
    );
    if (written?.status === status && !change.changed) return change;
    const receipt = written ? undefined : change.receipt;
    held.written = { status, after: change.task ?? current, receipt };
    return change;
  }

  /**
   * Shows a task that was edited elsewhere as it is now, so that a second try is not refused too. A
   * task whose row would have to move waits for the end of the hold.
   */
  private async catchUp({ task, written }: HeldTask): Promise<void> {
    const snapshot = await this.session.readLocal();
    if (!snapshot || !this.hold.isActive) return;
    const now = listTasks(snapshot.lists).find(({ id }) => id === task.id);
    if (!now || now.revision === (written?.after ?? task).revision) return;
    const { day } = snapshot.clock;
    if (now.parentId !== task.parentId || upcomingDay(now, day) !== upcomingDay(task, day)) return;
    this.held.set(task.id, { task: now, waiting: [] });
    this.redraw();
  }
}
