import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { connect, vaultIn, type Connections } from '../../app/connections';
import { findVaults, isMarkedVault, type FoundVaults } from '../../vault/find';
import { clockAt } from '../../core/clock';
import type { SourceName } from '../../core/task';
import { absolutePath } from '../../disk/state';
import { SOURCES } from '../../sources';
import { DEMO_CALENDAR } from '../../app/demo-calendar';

export const REDIS_SECRET = 'redisUrl';

type Setting = 'vault' | `${SourceName}.enabled`;

const settings = (): vscode.WorkspaceConfiguration =>
  vscode.workspace.getConfiguration('freshlist');

/** Every setting has machine scope, so that no workspace can point a token at another host. */
export const changeSetting = (name: Setting, value: unknown): Thenable<void> =>
  settings().update(name, value, vscode.ConfigurationTarget.Global);

/** VS Code only underlines a value that breaks the manifest's schema, so the type is checked here. */
export function textSetting(fullName: string): string {
  const value = vscode.workspace.getConfiguration().get(fullName);
  return typeof value === 'string' ? value.trim() : '';
}

export const wantsReminders = (): boolean => settings().get('reminders') !== false;

/** The setting and a window's own choice each hold one folder, or a list of them. */
const readFolders = (stored: unknown): string[] =>
  [stored]
    .flat()
    .flatMap((each) => (typeof each === 'string' && each.trim() ? absolutePath(each.trim()) : []));

const storeFolders = (folders: string[]): string | string[] | undefined =>
  folders.length > 1 ? folders : folders[0];

/** Reads the `freshlist.vault` setting, whose vaults appear in every window that has no vault of its own. */
export const readSharedVaults = (): string[] => readFolders(settings().get('vault'));

export const setSharedVaults = (folders: string[]): Thenable<void> =>
  changeSetting('vault', storeFolders(folders));

/** The vaults that were chosen or confirmed in this window win over all but the demo. */
export const readWindowVaults = ({ workspaceState }: vscode.ExtensionContext): string[] =>
  readFolders(workspaceState.get('vault'));

export const setWindowVaults = (
  { workspaceState }: vscode.ExtensionContext,
  folders: string[],
): Thenable<void> => workspaceState.update('vault', storeFolders(folders));

export const listWorkspaceFolders = (): vscode.WorkspaceFolder[] =>
  (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');

/**
 * Lists the workspace's marked folders. One that has gone since, as on a drive that was unplugged, still counts.
 * Otherwise its tasks would leave in silence, and what was meant for it would go to another vault.
 */
export function listMarkedFolders({ workspaceState }: vscode.ExtensionContext): string[] {
  const before = workspaceState.get<string[]>('marked', []);
  const marked = listWorkspaceFolders()
    .map(({ uri }) => uri.fsPath)
    .filter((folder) => (existsSync(folder) ? isMarkedVault(folder) : before.includes(folder)));
  if (marked.join() !== before.join()) void workspaceState.update('marked', marked);
  return marked;
}

/** Asking for a secret can raise a keychain prompt, so it is only asked for once one was stored. */
export const readSecret = async (
  { globalState, secrets }: vscode.ExtensionContext,
  name: string,
): Promise<string | undefined> => (globalState.get(name) === true ? secrets.get(name) : undefined);

/** An empty value deletes the secret. */
export async function storeSecret(
  { globalState, secrets }: vscode.ExtensionContext,
  name: string,
  value: string,
): Promise<void> {
  await globalState.update(name, value !== '');
  await (value ? secrets.store(name, value) : secrets.delete(name));
}

/** Each secret setting is stored under `NAME.KEY`. */
async function readSecretSettings(
  context: vscode.ExtensionContext,
): Promise<Connections['sources']> {
  const sources: Connections['sources'] = {};
  for (const { name, settings } of SOURCES)
    for (const { key } of settings.filter(({ isSecret }) => isSecret))
      sources[name] = { ...sources[name], [key]: await readSecret(context, `${name}.${key}`) };
  return sources;
}

export async function readConnections(
  context: vscode.ExtensionContext,
  demo: string | undefined,
): Promise<{ connections: Connections; guessedBecause?: string }> {
  // The demo takes nothing from the settings or the environment, and its claims and receipts are its own.
  if (demo) {
    const stateFolder = join(context.globalStorageUri.fsPath, 'Demo state');
    const sources = { calendar: { addresses: join(demo, DEMO_CALENDAR) } };
    return { connections: { vaults: [demo], sources, verify: true, stateFolder } };
  }
  const folders = listWorkspaceFolders().map(({ uri }) => uri.fsPath);
  const [own, shared] = [readWindowVaults(context), readSharedVaults()];
  const chosen = shared.length > 0 ? shared : readFolders(vaultIn(process.env));
  const marked = listMarkedFolders(context);
  const { vaults, guessedBecause }: FoundVaults =
    own.length > 0
      ? { vaults: own }
      : await findVaults(folders, chosen, clockAt(Date.now()).day, (each) => marked.includes(each));
  const connections = connect(
    {
      vaults,
      isOn: (source) => settings().get(`${source}.enabled`) === true,
      setting: (source, key) => textSetting(`freshlist.${source}.${key}`),
      trusted: await readSecretSettings(context),
      redisUrl: await readSecret(context, REDIS_SECRET),
    },
    process.env,
  );
  return { connections, guessedBecause };
}
