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

/**
 * The hook sends the last turn as a message once it has read its input, so that the input does not
 * hold up the reading.
 */
export interface LastTurn {
  turn: Turn | undefined;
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
  const handoffs = app.vaults.flatMap((vault) => {
    const handoff = readOrReport(readHandoff, vault);
    return handoff ? { ...handoff, vault: vault.label } : [];
  });
  let last: Turn | undefined;
  const report = (): void => {
    const { view, pending } = live;
    const briefing = selectBriefing(view);
    const facts: HookFacts = {
      briefing,
      vaults,
      ...compareTurns(last, view, briefing, vaults),
      clock: view.clock,
      pending,
      prose,
      handoffs,
      readErrors,
    };
    port.postMessage(facts);
  };
  const live: LiveReads = new LiveReads(app, report);
  report();
  setTimeout(() => app.close(), Math.max(0, giveUpAt - Date.now()));
  const heard = new Promise<void>((resolve) => {
    port.once('message', ({ turn }: LastTurn) => {
      last = turn;
      if (turn) report();
      resolve();
    });
  });
  await Promise.all([live.refresh('decision').all, heard]);
}
