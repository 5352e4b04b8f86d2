import { existsSync } from 'node:fs';
import { basename, relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { Refusal } from '../../core/refusal';
import { CONFIG_PATH } from '../../vault/find';
import type { OpenVault } from '../engine/protocol';
import { asLabel, withoutIcons } from '../window/escape';
import { runCommand, type Session } from '../window/session';
import {
  listMarkedFolders,
  readSharedVaults,
  setSharedVaults,
  setWindowVaults,
} from '../window/settings';
import { showNote } from './navigate';
import type { Call } from './subject';

/** Under this key, `globalState` keeps the vaults that were chosen in any window, the latest first. */
const CHOSEN_BEFORE = 'vaultsChosenBefore';
const MOST_REMEMBERED = 20;
const TITLE = 'Choose Vault';

const isSameFolder = (a: string, b: string): boolean => relative(a, b) === '';

const dropRepeats = (folders: string[]): string[] =>
  folders.filter(
    (folder, index) => folders.findIndex((each) => isSameFolder(each, folder)) === index,
  );

/** Asks which vaults to read, and in which windows. Returns false if the user backs out. */
export async function chooseVaults(session: Session): Promise<boolean> {
  const { context } = session;
  const shared = readSharedVaults();
  const before = context.globalState.get<string[]>(CHOSEN_BEFORE, []);
  const open = session.demo ? [] : session.vaults.list.map(({ root }) => root);
  const marked = listMarkedFolders(context);
  const known = dropRepeats([...open, ...marked, ...shared, ...before.filter(existsSync)]);
  const chosen = known.length > 0 ? await pickKnown(session, known) : await browse();
  if (chosen.length === 0) return false;

  const scope = isDeepStrictEqual(chosen, shared) ? THIS_WINDOW : await askScope();
  if (!scope) return false;
  session.demo = undefined;
  if (scope === EVERY_WINDOW) await setSharedVaults(chosen);
  // A window that takes just its marked folders goes on following them, as they are added and removed.
  await setWindowVaults(context, isDeepStrictEqual(chosen, marked) ? [] : chosen);
  const remembered = dropRepeats([...chosen, ...open, ...shared, ...before]);
  await context.globalState.update(CHOSEN_BEFORE, remembered.slice(0, MOST_REMEMBERED));
  return true;
}

async function pickKnown({ vaults }: Session, known: string[]): Promise<string[]> {
  const items = known.map((root) => {
    const open = vaults.list.find((each) => each.root === root);
    const description = withoutIcons(existsSync(root) ? root : `missing · ${root}`);
    const label = asLabel(open?.name ?? basename(root));
    return { label, description, picked: Boolean(open), root };
  });
  const picked = await vscode.window.showQuickPick<vscode.QuickPickItem & { root?: string }>(
    [...items, { label: '$(folder-opened) Another folder…', alwaysShow: true }],
    { title: TITLE, placeHolder: 'Tick one vault, or several', canPickMany: true },
  );
  if (picked?.length === 0)
    throw new Refusal('invalid', 'No vault was ticked, so nothing has changed.');
  // The list's order is kept whatever the order of the ticks, since the first vault gives the timekeeping.
  const ticked = known.filter((folder) => picked?.some(({ root }) => root === folder));
  if (!picked?.some(({ root }) => root === undefined)) return ticked;
  const others = await browse();
  return others.length > 0 ? dropRepeats([...ticked, ...others]) : [];
}

async function browse(): Promise<string[]> {
  const folders = await vscode.window.showOpenDialog({
    title: TITLE,
    openLabel: TITLE,
    canSelectFiles: false,
    canSelectFolders: true,
  });
  return folders?.map(({ fsPath }) => fsPath) ?? [];
}

const THIS_WINDOW = { label: 'Only in this window' };
const EVERY_WINDOW = {
  label: 'In other windows too',
  description: 'those that have no vault of their own',
};

const askScope = (): Thenable<vscode.QuickPickItem | undefined> =>
  vscode.window.showQuickPick([THIS_WINDOW, EVERY_WINDOW], {
    title: TITLE,
    placeHolder: 'Where should this choice apply?',
  });

/** Stops reading one vault. The window and the setting each keep their other vaults. */
export async function forgetVault({ context, vaults }: Session, root: string): Promise<void> {
  const isOther = (folder: string): boolean => !isSameFolder(folder, root);
  const others = vaults.list.map((each) => each.root).filter(isOther);
  const shared = readSharedVaults();
  if (!shared.every(isOther)) await setSharedVaults(shared.filter(isOther));
  await setWindowVaults(context, others);
}

/** Opens a vault's configuration, which is created if there is none. If no vault has a folder, the settings open. */
export async function openConfiguration({ session }: Call): Promise<void> {
  const items = session.vaults.list
    .filter(({ root }) => existsSync(root))
    .map((vault) => ({ label: asLabel(vault.name), description: withoutIcons(vault.root), vault }));
  if (items.length === 0) await runCommand('openSettings');
  const { vault } =
    (items.length > 1
      ? await vscode.window.showQuickPick(items, { title: 'Open Configuration' })
      : items[0]) ?? {};
  if (!vault) return;
  if (session.crash) return openWithoutEngine(vault);
  await session.engine.perform({ action: 'configure', vault: vault.label });
  await showNote(session, { vault: vault.label, path: CONFIG_PATH });
}

/** No engine starts for two vaults with one name, and the mend is in this file. A new one is left for the user to save. */
async function openWithoutEngine({ root }: OpenVault): Promise<void> {
  const file = vscode.Uri.joinPath(vscode.Uri.file(root), CONFIG_PATH);
  const exists = existsSync(file.fsPath);
  const editor = await vscode.window.showTextDocument(
    exists ? file : file.with({ scheme: 'untitled' }),
  );
  if (!exists && !editor.document.getText())
    await editor.insertSnippet(new vscode.SnippetString('{\n  "name": "$1"\n}\n'));
}
