// This file decides whether a tool call may concern a note. It runs on every call, before the main bundle
// loads, so it is light, and loads even Node's hashing only when it must.
import { readdirSync } from 'node:fs';
import { getOrMake } from '../../core/collections';
import { ignoreFailure } from '../../core/failures';
import { pathWithin } from '../../disk/paths';
import type { Client } from '../clients';
import type { HookEvent, ToolCall } from '../clients/event';
import { listSetUps } from '../set-up/store';
import { listSteps } from './read-call';
import { isFolder } from './shell/shell';
import { EVERY_FOLDER, type Step } from './steps/step';
import { locateCalls } from './call-folder';
import type { PendingCall } from './pending';
import { findPlace, resolveLinks, touchesVault, type Place } from './places';

/** A case is a tool call that may concern notes. */
export interface Case {
  client: Client;
  stateFolder: string;
  /** The hook's own flags name these vaults. */
  vaults: string[];
  event: HookEvent;
  call: ToolCall;
  conversation: string;
  /** The steps name real paths. */
  steps: Step[];
  places: Place[];
  /** After a call, this is what the hook before it found. */
  pending?: PendingCall;
}

/** Returns undefined if nothing is left to do. */
export async function screenCall(
  client: Client,
  event: HookEvent,
  stateFolder: string,
  vaults: string[],
): Promise<Case | undefined> {
  const { call, moment } = event;
  if (!call) return undefined;
  if (call.ownTool) {
    const { leaveTicket } = await import('../memory/tickets');
    if (moment === 'before') leaveTicket(stateFolder, event);
    return undefined;
  }
  const found = {
    client,
    stateFolder,
    vaults,
    event,
    call,
    conversation: event.conversation ?? client.name,
  };
  if (moment === 'after' && ignoreFailure(() => readdirSync(locateCalls(stateFolder)).length)) {
    // The call cannot be read a second time, since it may have moved its files and changed its folder.
    const pending = (await import('./pending')).takePending(found);
    if (pending) return { ...found, steps: [], places: [], pending };
  }

  const setUps = listSetUps(stateFolder, client.name);
  const roots = [...new Set([...vaults, ...setUps.flatMap((setUp) => setUp.vaults)])];
  if (roots.length === 0) return undefined;
  const given = listSteps(call, event.cwd ?? process.cwd());
  const steps =
    moment === 'before'
      ? await spreadOverFolders(given, roots, found)
      : given.filter(({ kind }) => kind === 'read' || kind === 'name');
  const files = new Set(
    steps.flatMap((step) => [step.file, step.kind === 'move' ? step.from : []].flat()),
  );
  const places = new Map(
    [...files].flatMap((file) => findPlace(file, roots) ?? []).map((place) => [place.file, place]),
  );
  if (places.size === 0) return undefined;
  return { ...found, steps: followLinks(steps), places: [...places.values()] };
}

/** Turns each step on a folder into one on each note beneath it that the conversation knows. */
async function spreadOverFolders(
  steps: Step[],
  roots: string[],
  { stateFolder, conversation }: Pick<Case, 'stateFolder' | 'conversation'>,
): Promise<Step[]> {
  const wide = new Set(
    steps.filter(
      ({ kind, file }) =>
        /^(?:run|remove|checkout)$/.test(kind) &&
        (file === EVERY_FOLDER || (isFolder(file) && touchesVault(file, roots))),
    ),
  );
  if (wide.size === 0) return steps;
  const { Conversation } = await import('../memory/conversation');
  const { listKnownNotes } = await import('../memory/note-paths');
  const known = listKnownNotes(new Conversation(stateFolder, conversation));
  return steps.flatMap((step) => {
    if (!wide.has(step)) return step;
    const folder = step.file && resolveLinks(step.file);
    const files = known.filter((file) => folder === EVERY_FOLDER || pathWithin(folder, file));
    return files.map((file) => ({ ...step, file, isSwept: true }));
  });
}

function followLinks(steps: Step[]): Step[] {
  const known = new Map<string, string>();
  const follow = (file: string): string => getOrMake(known, file, () => resolveLinks(file));
  return steps.map((step) => {
    const file = follow(step.file);
    if (step.kind === 'move') return { ...step, file, from: follow(step.from) };
    if (!('content' in step)) return { ...step, file };
    const content = step.content?.map((part) =>
      typeof part === 'string' ? part : { file: follow(part.file) },
    );
    return { ...step, file, content };
  });
}
