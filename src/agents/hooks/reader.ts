import { once } from 'node:events';
import type { MessagePort } from 'node:worker_threads';
import builtInProse from '../../../media/hook.md';
import { openCheckedApp } from '../../app/app';
import { selectBriefing } from '../../day/briefing';
import type { Connections } from '../../app/connections';
import type { Vault } from '../../vault';
import { readHandoff, readHookProse } from '../../changes/own-files';
import { LiveReads } from '../../day/live-reads';
import { problemInWords } from '../../core/answers';
import { describeError } from '../../core/refusal';
import { compareTurns, type Turn } from './memory';
import type { HookFacts } from './text';

export interface HookOrder {
  connections: Connections;
  now: number;
  giveUpAt: number;
}

/** Runs in the prompt hook's reading thread, and reports whatever it has each time that a source answers. */
export async function readForHook(
  { connections, now, giveUpAt }: HookOrder,
  port: MessagePort,
): Promise<void> {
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
  const prose = readOrReport(readHookProse, app.vaults[0]) ?? builtInProse;
  const handoffs = app.vaults.flatMap((vault) => readOrReport(readHandoff, vault) ?? []);
  const known = { vaults, prose, handoffs, readErrors };
  let last: Turn | undefined;
  const report = (): void => {
    const { view, pending } = live;
    const briefing = selectBriefing(view);
    const turns = compareTurns(last, view, briefing, vaults);
    const facts: HookFacts = { ...known, ...turns, briefing, clock: view.clock, pending };
    port.postMessage(facts);
  };
  const live: LiveReads = new LiveReads(app, report);
  report();
  setTimeout(() => app.close(), Math.max(0, giveUpAt - Date.now()));
  // The hook sends the last turn once it has read its input, so that the input does not hold up the reading.
  const heard = once(port, 'message').then(([turn]) => {
    last = turn as Turn | undefined;
    if (last) report();
  });
  await Promise.all([live.refresh('decision').all, heard]);
}
