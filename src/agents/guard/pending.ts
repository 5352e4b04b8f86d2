// This file carries what the hook before a call found to the hook after it. A pending call holds the text of
// the notes that it may change, so it is kept apart from the conversation's record, which holds no text.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ignoreFailure } from '../../core/failures';
import { digest } from '../../disk/digest';
import { sweep } from '../../disk/kept';
import { namesIn, readJson } from '../../disk/lenient-reads';
import { writeWhole } from '../../disk/write-whole';
import { toFields, type ToolCall } from '../clients/event';
import type { ConversationRef } from '../memory/conversation';
import type { ToolEffect } from './effects';
import type { NoteLocation } from './locations';
import { locatePendingFolder } from './pending-folder';

/** A call that awaits its user's answer may take hours. */
const LONGEST_CALL_MS = 12 * 60 * 60 * 1000;

export interface TouchedNote extends NoteLocation, ToolEffect {
  /** If the note may change and is not plain UTF-8, these are its bytes in base64, so that an undo can restore them. */
  formerBytes?: string | undefined;
}

export interface PendingCall {
  at: number;
  notes: TouchedNote[];
}

export function leavePending(ref: ConversationRef, call: ToolCall, pending: PendingCall): void {
  writeWhole(locatePending(ref, call), JSON.stringify(pending));
}

export function takePending(ref: ConversationRef, call: ToolCall): PendingCall | undefined {
  const file = locatePending(ref, call);
  const pending = readPending(file);
  rmSync(file, { force: true });
  removeExpired(ref.stateFolder);
  return pending;
}

/** Lists the conversation's calls that have had no second hook yet. */
export const listPending = (ref: ConversationRef): PendingCall[] =>
  listFiles(ref).flatMap((file) => readPending(file) ?? []);

/** A call that is declined has no second hook, and neither has a patch that fails. The next turn shows that they have ended. */
export function dropPending(ref: ConversationRef): void {
  for (const file of listFiles(ref)) ignoreFailure(() => rmSync(file));
  removeExpired(ref.stateFolder);
}

const readPending = (file: string): PendingCall | undefined =>
  readJson(file) as PendingCall | undefined;

function listFiles({ stateFolder, conversation }: ConversationRef): string[] {
  const folder = locatePendingFolder(stateFolder);
  const start = digest(conversation);
  return namesIn(folder)
    .filter((name) => name.startsWith(start))
    .map((name) => join(folder, name));
}

const removeExpired = (stateFolder: string): void =>
  sweep(locatePendingFolder(stateFolder), ({ ageMs }) => Math.abs(ageMs) > LONGEST_CALL_MS);

/** A call without an id is known by its arguments, which the two hooks may be given in different orders. */
function locatePending({ stateFolder, conversation }: ConversationRef, call: ToolCall): string {
  const { id, tool, input } = call;
  const fields = Object.entries(toFields(input)).sort(([a], [b]) => (a < b ? -1 : 1));
  const key = JSON.stringify(id ?? [tool, typeof input === 'string' ? input : fields]);
  return join(locatePendingFolder(stateFolder), `${digest(conversation)}.${digest(key)}`);
}
