// This file decides whether a tool call may concern a note. It runs on every call, before the main bundle
// loads, so it is light, and loads even Node's hashing only when it must.
import { getOrMake } from '../../core/collections';
import { mapToOwnWorktree } from '../../disk/worktrees';
import type { Client } from '../clients';
import type { HookEvent, ToolCall } from '../clients/event';
import type { ConversationRef } from '../memory/conversation';
import { listSetUps } from '../set-up/store';
import type { PendingCall } from './pending';
import { isAnyCallPending } from './pending-folder';
import { findLocation, resolveLinks, type NoteLocation } from './locations';
import { listSteps } from './read-call';
import { spreadSteps } from './spread';
import { isKnown, listFiles, mayWrite, type ToolStep } from './steps/step';

/** A screened call is a tool call that may concern notes, and so goes on to the main bundle. */
export interface ScreenedCall extends ConversationRef {
  client: Client;
  /** The hook's own flags name these vaults. */
  vaults: string[];
  event: HookEvent;
  call: ToolCall;
  /** The steps name real paths. */
  steps: ToolStep[];
  locations: NoteLocation[];
  /** After a call, this is what the hook before it found. */
  pending?: PendingCall;
}

/** Returns undefined if the guard has nothing left to do. */
export async function screenEvent(
  client: Client,
  event: HookEvent,
  stateFolder: string,
  vaults: string[],
): Promise<ScreenedCall | undefined> {
  const { call, moment } = event;
  const ref = { stateFolder, conversation: event.conversation ?? client.name };
  const mayEndCalls = moment !== 'before' && isAnyCallPending(stateFolder);
  if (!call) {
    if (mayEndCalls) (await import('./pending')).dropPending(ref);
    return undefined;
  }
  if (call.ownTool) {
    if (moment === 'before') (await import('../memory/tickets')).leaveTicket(stateFolder, event);
    return undefined;
  }
  const screened = { ...ref, client, vaults, event, call };
  // After a call, what the hook before it found is used. The call may have moved its files or changed the
  // working folder, so reading its command again could give other paths.
  const pending = mayEndCalls && (await import('./pending')).takePending(ref, call);
  if (pending) return { ...screened, steps: [], locations: [], pending };

  const setUps = listSetUps(stateFolder, client.name);
  const folder = event.cwd ?? process.cwd();
  const setUpVaults = setUps.flatMap((setUp) => setUp.vaults);
  const ownVaults = setUpVaults.map((vault) => mapToOwnWorktree(vault, folder));
  const roots = [...new Set([...vaults, ...setUpVaults, ...ownVaults])];
  if (roots.length === 0) return undefined;
  const given = listSteps(call, folder);
  // A call with no pending record was not seen beforehand, so only what it read can be taken in.
  const steps =
    moment === 'before'
      ? await spreadSteps(given, roots, ref)
      : given.filter((step) => !mayWrite(step));
  const locations = listLocations(steps, roots);
  return locations.length > 0 ? { ...screened, steps: followLinks(steps), locations } : undefined;
}

/** Lists each note that the steps name once, however many names lead to it. */
function listLocations(steps: ToolStep[], roots: string[]): NoteLocation[] {
  const files = new Set(steps.flatMap(listFiles).filter(isKnown));
  const locations = [...files].flatMap((file) => findLocation(file, roots) ?? []);
  return [...new Map(locations.map((location) => [location.file, location])).values()];
}

function followLinks(steps: ToolStep[]): ToolStep[] {
  const known = new Map<string, string>();
  const follow = (file: string): string => getOrMake(known, file, () => resolveLinks(file));
  return steps.map((step) => {
    const file = follow(step.file);
    if (step.kind === 'move') return { ...step, file, from: follow(step.from) };
    if (!('content' in step)) return { ...step, file };
    const content = step.content.map((part) =>
      typeof part === 'string' ? part : { file: follow(part.file) },
    );
    return { ...step, file, content };
  });
}
