// This file records an agent's own writes, so that they are no news to it. What others had changed before still is.
import type { WrittenNote } from '../../changes/context';
import { ignoreFailure } from '../../core/failures';
import type { Task } from '../../core/task';
import type { Vault } from '../../vault';
import type { Conversation } from './conversation';
import { PROJECT_FIELDS } from './projects';
import { Seen } from './seen';

type TaskState = Pick<Task, 'revision' | 'status'>;

/** A step takes its status from its task file, so it can be finished and keep its revision. */
const isAlike = (a: TaskState | undefined, b: TaskState | undefined): boolean =>
  a?.revision === b?.revision && a?.status === b?.status;

/** Brings the record of tasks and projects up to date with a note that the conversation has written. */
export function acceptOwnWrite(seen: Seen, vault: Vault, note: WrittenNote): void {
  const { path, before = '', after = '' } = note;
  acceptProjectFields(seen, vault, note);
  const inNote = seen.tasks.listTold({ vault: vault.label, path });
  if (inNote.length === 0 && !seen.lastTurn) return;
  seen.recordOwnNote(vault.id, path, before, after);
  const day = inNote[0]?.[1].noteDay;
  const byId = (text: string): Map<string, Task> =>
    new Map(vault.tasksIn(path, day, text).map((task) => [task.id, task]));
  const [were, are] = [byId(before), byId(after)];
  const isChanged = (id: string): boolean => !isAlike(were.get(id), are.get(id));
  seen.recordOwnChanges([...were.keys(), ...are.keys()].filter(isChanged));
  for (const [id, told] of inNote) {
    const [was, is] = [were.get(told.id), are.get(told.id)];
    // A task that is no line of its note is the note itself, as in the inbox folder.
    if (!was && note.after === undefined) seen.tasks.forget(id);
    if (!was || !isAlike(was, told) || !isChanged(told.id)) continue;
    if (is) seen.tasks.recordOwn(id, was, is);
    else seen.tasks.forget(id);
  }
}

/** Records each field of a project that the write has changed. The other fields stay as they were shown. */
function acceptProjectFields(seen: Seen, vault: Vault, { path, before, after }: WrittenNote): void {
  const [was, is] = [before, after].map((text = '') => vault.projectIn(path, text));
  if (!was || !is) return;
  const project = { vault: vault.label, name: is.name };
  for (const field of PROJECT_FIELDS)
    if (was[field] !== is[field]) seen.projects.record(project, { [field]: is[field] });
}

/** Loads, updates and stores the record for a write that the agent made with a file tool. It never throws. */
export function acceptFileWrite(
  conversation: Conversation,
  vaults: Vault[],
  vault: Vault,
  note: WrittenNote,
): void {
  ignoreFailure(() => {
    const seen = new Seen(conversation, vaults);
    acceptOwnWrite(seen, vault, note);
    seen.save();
  });
}
