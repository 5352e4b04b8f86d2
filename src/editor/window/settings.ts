import { join, relative } from 'node:path';
import * as vscode from 'vscode';
import { connect, vaultIn, type Connections } from '../../app/connections';
import { findVault, type FoundVault } from '../../vault/find';
import { clockAt } from '../../core/clock';
import type { SourceName } from '../../core/task';
import { absolutePath } from '../../disk/state';

export const REDIS_SECRET = 'redisUrl';

type Setting = 'vault' | `${SourceName}.enabled`;

const settings = (): vscode.WorkspaceConfiguration =>
  vscode.workspace.getConfiguration('freshlist');

/** Every setting has machine scope, so that no workspace can point a token at another host. */
export const changeSetting = (name: Setting, value: string | boolean | undefined): Thenable<void> =>
  settings().update(name, value, vscode.ConfigurationTarget.Global);

/** VS Code only underlines a value that breaks the manifest's schema, so the type is checked here. */
export function textSetting(fullName: string): string {
  const value = vscode.workspace.getConfiguration().get(fullName);
  return typeof value === 'string' ? value.trim() : '';
}

/** The vault that was chosen or confirmed in this window, which wins over all but the demo. */
export const windowVault = ({ workspaceState }: vscode.ExtensionContext): string | undefined =>
  workspaceState.get('vault');

export const setWindowVault = (
  { workspaceState }: vscode.ExtensionContext,
  vault: string | undefined,
): Thenable<void> => workspaceState.update('vault', vault);

/** The setting is shared by every window, so it stays if it names another vault than this one. */
export async function forgetVault(context: vscode.ExtensionContext, vault: string): Promise<void> {
  await setWindowVault(context, undefined);
  const chosen = textSetting('freshlist.vault');
  if (chosen && relative(absolutePath(chosen), vault) === '')
    await changeSetting('vault', undefined);
}

export async function readConnections(
  context: vscode.ExtensionContext,
  demo: string | undefined,
): Promise<{ connections: Connections; guessedBecause?: string }> {
  // The demo takes nothing from the settings or the environment, and its claims and receipts are its own.
  if (demo) {
    const stateFolder = join(context.globalStorageUri.fsPath, 'Demo state');
    return { connections: { vaults: [demo], vault: demo, sources: {}, verify: true, stateFolder } };
  }
  const folders = (vscode.workspace.workspaceFolders ?? []).filter(
    ({ uri }) => uri.scheme === 'file',
  );
  const chosen = textSetting('freshlist.vault') || vaultIn(process.env);
  const own = windowVault(context);
  const { vault, guessedBecause }: FoundVault = own
    ? { vault: own }
    : await findVault(
        folders.map(({ uri }) => uri.fsPath),
        chosen,
        clockAt(Date.now()).day,
      );
  // Asking for a secret can raise a keychain prompt, so it is only asked for once one was stored.
  const hasRedis = context.globalState.get(REDIS_SECRET) === true;
  const connections = connect(
    {
      vaults: vault ? [vault] : [],
      isOn: (source) => settings().get(`${source}.enabled`) === true,
      setting: (source, key) => textSetting(`freshlist.${source}.${key}`),
      redisUrl: hasRedis ? await context.secrets.get(REDIS_SECRET) : undefined,
    },
    process.env,
  );
  return { connections, guessedBecause };
}
