import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { hasSource } from '../app/connections';
import type { Session } from './window/session';
import { readSharedVaults, readWindowVaults, setWindowVaults } from './window/settings';
import { usesProvider } from './window/sign-in';

/** The wait is short, so that the redraw after typing ends before a click: a redraw loses clicks. */
const SETTLE_MS = 50;
export const HEARTBEAT_MS = 5000;
/** A longer gap between two heartbeats means that the machine slept, or its clock was changed. */
const SLEEP_GAP_MS = 3 * HEARTBEAT_MS;

/** Listens to the events that start a read. Each is only a hint: the read itself finds out what changed. */
export function registerTriggers(session: Session, view: vscode.TreeView<unknown>): void {
  const read = (): void => void session.refresh('hint');
  let timer: NodeJS.Timeout | undefined;
  // A timer that is already set is left alone, so that a long sync cannot put the read off for ever.
  const readSoon = (): void => {
    timer ??= setTimeout(() => {
      timer = undefined;
      void session.refresh('hint', { reconnect: false });
    }, SETTLE_MS);
  };
  const onEdit = ({ uri }: vscode.TextDocument): void => {
    if (session.vaults.locate(uri)) readSoon();
  };

  let watchers: vscode.Disposable | undefined;
  session.keep(
    vscode.window.onDidChangeWindowState(onFocus(read)),
    view.onDidChangeVisibility(({ visible }) => {
      if (visible) read();
    }),
    vscode.workspace.onDidChangeTextDocument(({ document }) => onEdit(document)),
    vscode.workspace.onDidCloseTextDocument(onEdit),
    vscode.workspace.onDidChangeWorkspaceFolders(read),
    vscode.workspace.onDidChangeConfiguration((event) => {
      // Editing the setting in this window is a newer choice than the one that was made in it.
      const isChosenAgain =
        event.affectsConfiguration('freshlist.vault') &&
        vscode.window.state.focused &&
        !isDeepStrictEqual(readWindowVaults(session.context), readSharedVaults());
      if (isChosenAgain) void setWindowVaults(session.context, []);
      if (event.affectsConfiguration('freshlist')) read();
    }),
    // Another window may have connected a source whose settings are secrets.
    session.context.secrets.onDidChange(read),
    vscode.authentication.onDidChangeSessions(({ provider }) => {
      if (usesProvider(session.connections, provider.id)) void session.refresh('decision');
    }),
    session.onDidConnect(() => {
      watchers?.dispose();
      watchers = watch(session, readSoon);
    }),
    heartbeat(session, read),
    new vscode.Disposable(() => {
      clearTimeout(timer);
      watchers?.dispose();
    }),
  );
}

/** VS Code's event for the focus also reports the user going idle, which is no reason to read. */
function onFocus(read: () => void): (state: vscode.WindowState) => void {
  let wasFocused = vscode.window.state.focused;
  let wasActive = vscode.window.state.active;
  return ({ focused, active }) => {
    if (focused && (!wasFocused || (active && !wasActive))) read();
    [wasFocused, wasActive] = [focused, active];
  };
}

/** Watches whole folders, since a watcher on one file dies at its first atomic save. */
function watch({ connections }: Session, hint: () => void): vscode.Disposable {
  const within = (folder: string, glob = '**'): vscode.RelativePattern =>
    new vscode.RelativePattern(vscode.Uri.file(folder), glob);
  const patterns =
    connections && hasSource(connections)
      ? [
          ...connections.vaults.map((vault) => within(vault)),
          within(join(connections.stateFolder, 'claims')),
          // An outcome is logged after its claim has ended.
          within(join(connections.stateFolder, 'activity')),
          // An agent's change to another app touches no note, and shows only in the log.
          within(join(connections.stateFolder, 'changes'), '*/receipts/*.{json,undone}'),
        ]
      : [];
  const onEvent = ({ path }: vscode.Uri): void => {
    if (!/\/(?:\.git|node_modules)\/|\/workspace\.json$|\.tmp$/.test(path)) hint();
  };
  return vscode.Disposable.from(
    ...patterns.flatMap((pattern) => {
      const watcher = vscode.workspace.createFileSystemWatcher(pattern);
      const events = [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete];
      return [watcher, ...events.map((listen) => listen(onEvent))];
    }),
  );
}

/**
 * Reads once time has outdated the snapshot, and after sleep. One long timer would not do:
 * timers stand still while the machine sleeps, so sleep is detected by a tick that comes late.
 */
function heartbeat(session: Session, read: () => void): vscode.Disposable {
  let lastBeat = Date.now();
  const interval = setInterval(() => {
    const now = Date.now();
    const hasSlept = Math.abs(now - lastBeat) > SLEEP_GAP_MS;
    lastBeat = now;
    if (session.snapshot && (hasSlept || now >= session.snapshot.staleAt)) read();
  }, HEARTBEAT_MS);
  return new vscode.Disposable(() => clearInterval(interval));
}
