// This file decides whether a tool call may concern a note. It runs on every call, before the main bundle
// loads, so it is light, and loads even Node's hashing only when it must.
import { getOrMake } from '../../core/collections';
import type { Client } from '../clients';
import type { HookEvent, ToolCall } from '../clients/event';
import { listSetUps } from '../set-up/store';
import { listCalls, type ConversationRef } from './pending-folder';
import type { PendingCall } from './pending';
import { findLocation, resolveLinks, type NoteLocation } from './locations';
import { listSteps } from './read-call';
import { spreadSteps } from './spread';
import { isKnown, listFiles, type ToolStep } from './steps/step';

/** A case is a tool call that may concern notes. */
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
  const mayEndCalls = moment !== 'before' && listCalls(stateFolder).length > 0;
  if (!call) {
    if (mayEndCalls) (await import('./pending')).dropPending(ref);
    return undefined;
  }
  if (call.ownTool) {
    if (moment === 'before') (await import('../memory/tickets')).leaveTicket(stateFolder, event);
    return undefined;
  }
  const screened = { ...ref, client, vaults, event, call };
  // The call cannot be read a second time, since it may have moved its files and changed its folder.
  const pending = mayEndCalls && (await import('./pending')).takePending(ref, call);
  if (pending) return { ...screened, steps: [], locations: [], pending };

  const setUps = listSetUps(stateFolder, client.name);
  const roots = [...new Set([...vaults, ...setUps.flatMap((setUp) => setUp.vaults)])];
  if (roots.length === 0) return undefined;
  const given = listSteps(call, event.cwd ?? process.cwd());
  const steps =
    moment === 'before'
      ? await spreadSteps(given, roots, ref)
      : given.filter(({ kind }) => kind === 'read' || kind === 'name');
  const files = new Set(steps.flatMap(listFiles).filter(isKnown));
  const locations = new Map(
    [...files]
      .flatMap((file) => findLocation(file, roots) ?? [])
      .map((location) => [location.file, location]),
  );
  if (locations.size === 0) return undefined;
  return { ...screened, steps: followLinks(steps), locations: [...locations.values()] };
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
