// This file watches one call that may write. It stops a write over what the conversation has not seen,
// and records the rest as the conversation's own.
import type { App } from '../../app/app';
import type { Observer, WrittenNote } from '../../changes/context';
import type { Task } from '../../core/task';
import { chooseVault } from '../../day/context';
import { normalizeId } from '../../fleet/ledger/scopes';
import type { Plan } from '../../sources/contract/plan';
import { findNoteFile } from '../memory/addresses';
import { acceptOwnWrite } from '../memory/own-writes';
import type { ShownFields } from '../memory/tasks';
import type { Caller } from './callers';
import type { ParsedCall } from './tools';
import { findSeenIds, refuseUnseen } from './unseen';

export class WriteWatcher implements Omit<Observer, 'onRead'> {
  /** This maps each id that the agent gave to the ids that its task goes by now. */
  private readonly named = new Map<string, string[]>();
  private readonly written: WrittenNote[] = [];
  /** A change may be planned several times, and the last plan is the one that is written. */
  private last: { plan: Plan; seenIds: (string | undefined)[] } | undefined;

  constructor(
    private readonly app: App,
    private readonly caller: Caller,
    private readonly call: ParsedCall,
  ) {}

  readonly onLocate = (located: Map<string, string[]>): void => {
    for (const [id, ids] of located) this.named.set(normalizeId(this.app.vaults, id), ids);
  };

  readonly onPlan = (plan: Plan): void => {
    const [{ seen }, { tool, args }] = [this.caller, this.call];
    const seenIds = findSeenIds(plan, this.named, seen);
    this.last = { plan, seenIds };
    // The plan cannot say whether the call finishes a task, since a repeating task may stay open when it is finished.
    const isFinishing = tool.name === 'complete_task' || args.status === 'done';
    // A revision says exactly what the agent has seen, and is checked by the source.
    if (args.if_revision === undefined) refuseUnseen(plan, seenIds, seen, isFinishing);
  };

  readonly onWrite = (notes: WrittenNote[]): void => {
    for (const note of notes) this.written.push(note);
  };

  /** Records what the call did. Its answer shows the `changed` tasks as they are now. */
  accept(changed: Task[], claimed: string | undefined): void {
    const { seen } = this.caller;
    const withUnseenNotes = this.findUnseenNotes();
    for (const note of this.written) this.acceptNote(note);
    const formerIds = this.last?.seenIds.filter((id) => id !== undefined) ?? [];
    for (const id of formerIds) seen.tasks.forget(id);
    // A note that has been filed out of the inbox is no task any more, and would be called back as gone.
    const moved = new Set(this.written.map(({ movedTo }) => movedTo));
    for (const task of changed.filter(({ kind, path }) => kind !== 'note' || !moved.has(path)))
      seen.tasks.record(task, withUnseenNotes.get(task.id));
    seen.recordOwnChanges([
      ...formerIds,
      ...changed.map(({ id }) => id),
      ...(claimed ? [claimed] : []),
    ]);
  }

  private acceptNote(note: WrittenNote): void {
    const { seen, notes } = this.caller;
    const vault = chooseVault(this.app, note.vault);
    acceptOwnWrite(seen, vault, note);
    const file = findNoteFile(vault.root, note.path);
    if (note.movedTo) notes.acceptOwnMove(file, findNoteFile(vault.root, note.movedTo));
    else notes.acceptOwnWrite(file, note.before, note.after);
  }

  /**
   * Finds the written tasks whose notes somebody else had changed, and maps the present id of each to what
   * the agent was last shown. The answer may cut those notes, and they must then stay unseen.
   */
  private findUnseenNotes(): Map<string, ShownFields> {
    const { plan, seenIds = [] } = this.last ?? {};
    return new Map(
      plan?.tasks.flatMap(({ before, after }, index) => {
        const shown = this.caller.seen.tasks.findShown(seenIds[index] ?? '');
        return shown && shown.notes !== before?.notesRevision ? [[after.id, shown]] : [];
      }),
    );
  }
}
