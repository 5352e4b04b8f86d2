import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { ChangeContext } from '../changes/context';
import { ChangeLog } from '../changes/log';
import { PERSON, type Actor } from '../core/changes';
import { clockAt } from '../core/clock';
import { Refusal } from '../core/refusal';
import { SharedRuns } from '../core/shared-runs';
import type { SourceName } from '../core/task';
import type { Buffers } from '../disk/buffers';
import { makeSweeper } from '../disk/expiry';
import { Writer } from '../disk/writer';
import { sendByEnvironment } from '../sources/http/proxy';
import type { Send } from '../sources/http/send';
import { hasTasks } from '../sources';
import { openSource } from '../sources/open';
import { Vault } from '../vault';
import { Claims } from '../fleet/ledger/claims';
import { connectedSources, findToken, hasSource, type Connections } from './connections';
import { nameVaults } from './vaults';

/** A host is what a front end lends to the app. */
export interface Host {
  /** Without an actor, changes are put down to the person, at a terminal. */
  actor?: Actor;
  /** Fetches a source's token. Without this function, tokens come from the environment. */
  token?: (source: SourceName) => Promise<string | undefined>;
  buffers?: Buffers;
  /** Without a sender of the host's own, a request follows the environment's proxy. */
  send?: Send;
  /** This moment is fixed for dates and scores. Leases and the age of a read keep to the real clock. */
  now?: number;
  /** A read-only app writes nothing, and only reports a change that a killed process left half made. */
  isReadOnly?: boolean;
  /** A host that makes one request and then closes the app says when that was asked. */
  askedAt?: number | undefined;
}

/** The app holds everything that the use cases work with, and lives as long as its front end does. */
export interface App extends ChangeContext {
  connections: Connections;
  /** Ends the programs, requests and connections that are still running. */
  close(): void;
}

export function openApp(given: Connections, host: Host): App {
  const { token, buffers, now, isReadOnly, askedAt, send = sendByEnvironment() } = host;
  const folders = nameVaults(given.vaults);
  const connections = { ...given, vaults: folders.map(({ root }) => root) };
  const { verify, stateFolder } = connections;
  const closing = new AbortController();
  const sweep = isReadOnly ? undefined : makeSweeper(stateFolder);
  sweep?.();
  const openWriter = (root: string | undefined): Writer =>
    new Writer(stateFolder, root, { buffers, isReadOnly, sweep });
  const turns = pLimit(1);
  const vaults = folders.map(
    ({ root, label }) => new Vault(root, openWriter(root), () => now ?? Date.now(), label),
  );
  const [log = new ChangeLog(openWriter(undefined)), ...otherLogs] = vaults.map(
    (each) => new ChangeLog(each.writer, each),
  );
  const claims = new Claims(connections, vaults);
  const others = connectedSources(connections).map(({ row, settings }) =>
    openSource(row, {
      settings,
      verify,
      stateFolder,
      askedAt,
      signal: closing.signal,
      send,
      token: () => token?.(row.name) ?? findToken({ row, settings }, process.env),
    }),
  );
  return {
    connections,
    sources: [...vaults, ...others.filter(hasTasks)],
    eventSources: others.filter((source) => !hasTasks(source)),
    vaults,
    claims,
    actor: host.actor ?? { by: PERSON, via: 'terminal' },
    logs: [log, ...otherLogs],
    shared: new SharedRuns(),
    takeTurn: () => turns(() => setImmediate()),
    clock: () => clockAt(now ?? Date.now(), vaults[0]?.timekeeping),
    close() {
      closing.abort();
      claims.close();
    },
  };
}

/**
 * Opens the app for a command. A folder that nobody named, and that holds no notes, is no vault:
 * the other sources are read without it, and if there are none the command is refused.
 */
export async function openCheckedApp(connections: Connections, host: Host): Promise<App> {
  const app = openApp(connections, host);
  // Nothing has been read or connected yet, so an app that is not used needs no closing.
  if (!connections.isVaultUnnamed || ((await app.vaults[0]?.holdsNotes()) ?? true)) return app;
  const withoutVault = { ...connections, vaults: [] };
  if (hasSource(withoutVault)) return openApp(withoutVault, host);
  throw new Refusal(
    'misconfigured',
    `${connections.vaults.join()} does not look like a vault. Name one with --vault DIR or FRESHLIST_VAULT, or use this folder with "--vault .". To keep one for this folder, run Set Up Agents or "freshlist hook install --vault DIR".`,
  );
}
