// Most clients tell their hooks which conversation is calling, and do not tell the server. So the hook
// before a call leaves a ticket, and the server takes it. The guard loads this file, so it is light.
import { existsSync, readFileSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ignoreFailure } from '../../core/failures';
import { digest, uniqueName } from '../../disk/digest';
import { namesIn } from '../../disk/lenient-reads';
import { writeWhole } from '../../disk/write-whole';
import type { HookEvent, ToolCall } from '../clients/event';

const TICKETS = join('tickets', 'format-1');
/** A client may ask for permission between the hook and the call, and its user may answer the next morning. */
const VALID_MS = 24 * 60 * 60 * 1000;
/** The ticket of a call that was refused is never taken, and the server lists the folder on every call. */
const MOST_TICKETS = 200;

/** A call that has no id is known by its tool and arguments. */
type TicketedCall = Pick<ToolCall, 'id' | 'ownTool' | 'input'>;

/** Records which conversation is about to call one of Freshlist's tools. It never throws. */
export function leaveTicket(stateFolder: string, { conversation, call }: HookEvent): void {
  if (!conversation || !call) return;
  const folder = join(stateFolder, TICKETS);
  ignoreFailure(() => {
    writeWhole(join(folder, `${Date.now()}-${uniqueName()}.${hashCall(call)}`), conversation);
    for (const [index, name] of listNewestFirst(folder).entries())
      if (index >= MOST_TICKETS || !isValid(name))
        ignoreFailure(() => unlinkSync(join(folder, name)));
  });
}

/**
 * Returns the key of the conversation that made a call, if a hook left a ticket for it. Of two tickets
 * that are alike the newer is taken, since the older may be for a call that never came.
 */
export function takeTicket(stateFolder: string, call: TicketedCall): string | undefined {
  const folder = join(stateFolder, TICKETS);
  const names = existsSync(folder) ? listNewestFirst(folder) : [];
  if (names.length === 0) return undefined;
  const ending = `.${ignoreFailure(() => hashCall(call)) ?? ''}`;
  for (const name of names.filter((each) => each.endsWith(ending) && isValid(each))) {
    const conversation = ignoreFailure(() => {
      const key = readFileSync(join(folder, name), 'utf8');
      // Only one server can delete the file, so a ticket is used once.
      unlinkSync(join(folder, name));
      return key;
    });
    if (conversation) return conversation;
  }
  return undefined;
}

/** A ticket's name starts with the time at which it was left. */
const listNewestFirst = (folder: string): string[] => namesIn(folder).sort().reverse();

const isValid = (name: string): boolean => Math.abs(Date.now() - parseInt(name)) < VALID_MS;

const hashCall = ({ id, ownTool, input }: TicketedCall): string =>
  digest(id ?? JSON.stringify([ownTool, input ?? {}], normalize));

/** A client may give the hook and the server the same arguments in different orders, and Gemini CLI adds one of its own. */
function normalize(key: string, value: unknown): unknown {
  if (key === 'wait_for_previous') return undefined;
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
