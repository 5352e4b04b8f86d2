// This file carries what the hook before a call found to the hook after it. That has the text of the notes
// that the call may change, which the log needs, so it is kept apart from the conversation's record.
import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ignoreFailure } from '../../core/failures';
import { digest } from '../../disk/digest';
import { writeWhole } from '../../disk/write-whole';
import { toFields, type ToolCall } from '../clients/event';
import { listCalls, locateCalls, type ConversationRef } from './pending-folder';
import type { ToolEffect } from './effects';
import type { NoteLocation } from './locations';

/** A call that awaits its user's answer may take hours. */
const KEPT_MS = 12 * 60 * 60 * 1000;

export interface TouchedNote extends NoteLocation, ToolEffect {
  /** A note that may change has its bytes here, in base64, unless they are its text in plain UTF-8. */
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
  ignoreFailure(() => JSON.parse(readFileSync(file, 'utf8')) as PendingCall);

function listFiles({ stateFolder, conversation }: ConversationRef): string[] {
  const start = digest(conversation);
  return listCalls(stateFolder)
    .filter((name) => name.startsWith(start))
    .map((name) => join(locateCalls(stateFolder), name));
}

function removeExpired(stateFolder: string): void {
  for (const file of listCalls(stateFolder).map((name) => join(locateCalls(stateFolder), name)))
    ignoreFailure(() => {
      if (Math.abs(Date.now() - statSync(file).mtimeMs) > KEPT_MS) rmSync(file);
    });
}

/** A call without an id is known by its arguments, which the two hooks may be given in different orders. */
function locatePending({ stateFolder, conversation }: ConversationRef, call: ToolCall): string {
  const { id, tool, input } = call;
  const fields = Object.entries(toFields(input)).sort(([a], [b]) => (a < b ? -1 : 1));
  const key = JSON.stringify(id ?? [tool, typeof input === 'string' ? input : fields]);
  return join(locateCalls(stateFolder), `${digest(conversation)}.${digest(key)}`);
}
