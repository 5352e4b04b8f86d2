// This file is the prompt hook's reading thread.
import { once } from 'node:events';
import type { MessagePort } from 'node:worker_threads';
import { openCheckedApp } from '../../app/app';
import { selectBriefing } from '../../day/briefing';
import type { Connections } from '../../app/connections';
import type { NamedFolder } from '../../app/vaults';
import type { Vault } from '../../vault';
import { readHandoff, readHookProse } from '../../changes/own-files';
import { LiveReads } from '../../day/live-reads';
import { problemInWords } from '../../core/answers';
import { ignoreFailure } from '../../core/failures';
import { describeError } from '../../core/refusal';
import { addressNotes, findNoteFile, makeAddressFinder } from '../memory/addresses';
import { Conversation } from '../memory/conversation';
import { readNoteText, SeenNotes } from '../memory/notes';
import { Seen } from '../memory/seen';
import type { HookFacts } from './sections';
import { compareTurns, type Memory } from './turns';

/** An order is what the hook hands to its reading thread. */
export interface HookOrder {
  connections: Connections;
  now: number;
  giveUpAt: number;
}

/** Reports whatever has been read each time that a source answers, since the hook may stop waiting at any moment. */
export async function readForHook(
  { connections, now, giveUpAt }: HookOrder,
  port: MessagePort,
): Promise<void> {
  const { stateFolder } = connections;
  const app = await openCheckedApp(connections, { now });
  const vaults = app.vaults.map(({ root, label }) => ({ root, label }));
  const readErrors: string[] = [];
  const readOrReport = <T>(read: (vault: Vault) => T, vault: Vault | undefined): T | undefined => {
    try {
      return vault && read(vault);
    } catch (error) {
      readErrors.push(problemInWords({ vault: vault?.label, message: describeError(error) }));
      return undefined;
    }
  };
  const prose = readOrReport(readHookProse, app.vaults[0]);
  const handoffs = app.vaults.flatMap((vault) => readOrReport(readHandoff, vault) ?? []);
  const known = { vaults, prose, handoffs, readErrors };
  let memory: Memory | undefined;
  const report = (): void => {
    const { view, pending } = live;
    const briefing = selectBriefing(view);
    const comparison = memory && compareTurns(memory, view, briefing);
    const facts: HookFacts = { ...known, comparison, briefing, clock: view.clock, pending };
    port.postMessage(facts);
  };
  const live: LiveReads = new LiveReads(app, report);
  report();
  setTimeout(() => app.close(), Math.max(0, giveUpAt - Date.now()));
  // The hook sends the conversation's key once it has read its input, so that the input does not hold up the reading.
  const heard = once(port, 'message').then(([key]) => {
    if (typeof key !== 'string') return;
    memory = loadMemory(new Conversation(stateFolder, key), vaults);
    report();
  });
  await Promise.all([live.refresh('decision').all, heard]);
}

function loadMemory(conversation: Conversation, vaults: NamedFolder[]): Memory {
  const [notes, findAddress] = [new SeenNotes(conversation), makeAddressFinder(vaults)];
  const changed = notes.takeChanged((file) => findAddress(file) !== undefined);
  const isRead = (file: string): boolean | undefined =>
    notes.knows(file) && ignoreFailure(() => notes.compare(file, readNoteText(file))?.isRead);
  return {
    seen: new Seen(conversation, vaults),
    vaults,
    readNotes: addressNotes(changed, findAddress),
    hasRead: ({ vault, path }) =>
      vaults.some(({ root, label }) => label === vault && isRead(findNoteFile(root, path))),
  };
}
