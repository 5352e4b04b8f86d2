// This file carries what the hook before a call found to the hook after it. That has the text of the notes
// that the call may change, which the log needs, so it is kept apart from the conversation's record.
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ignoreFailure } from '../../core/failures';
import { digest } from '../../disk/digest';
import { writeWhole } from '../../disk/write-whole';
import { toFields, type ToolCall } from '../clients/event';
import { locateCalls } from './call-folder';
import type { Effect } from './effects';
import type { Place } from './places';

/** A call that its user declines has no second hook. One that awaits their answer may take hours. */
const KEPT_MS = 12 * 60 * 60 * 1000;

export interface PendingCall {
  at: number;
  notes: (Place & Effect)[];
}

interface Caller {
  stateFolder: string;
  conversation: string;
  call: ToolCall;
}

export function leavePending(caller: Caller, pending: PendingCall): void {
  writeWhole(locatePending(caller), JSON.stringify(pending));
  removeAbandoned(caller.stateFolder);
}

export function takePending(caller: Caller): PendingCall | undefined {
  const file = locatePending(caller);
  const text = ignoreFailure(() => readFileSync(file, 'utf8'));
  if (text !== undefined) rmSync(file, { force: true });
  removeAbandoned(caller.stateFolder);
  return text === undefined ? undefined : (JSON.parse(text) as PendingCall);
}

function removeAbandoned(stateFolder: string): void {
  const folder = locateCalls(stateFolder);
  for (const file of readdirSync(folder).map((name) => join(folder, name)))
    ignoreFailure(() => {
      if (Math.abs(Date.now() - statSync(file).mtimeMs) > KEPT_MS) rmSync(file);
    });
}

/** A call without an id is known by its arguments, which the two hooks may be given in different orders. */
function locatePending({ stateFolder, conversation, call }: Caller): string {
  const { id, tool, input } = call;
  const fields = Object.entries(toFields(input)).sort(([a], [b]) => (a < b ? -1 : 1));
  const key = id ?? [tool, typeof input === 'string' ? input : fields];
  return join(locateCalls(stateFolder), digest(JSON.stringify([conversation, key])));
}
